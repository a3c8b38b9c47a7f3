"""A contender's side of its talk with sides.py. love/main.lua answers in the same way.

    frames N      play N frames; answer with each one's seconds of processor time before the driver
    picture FILE  save the picture in FILE
    centres       answer with the centre of every sprite
    profile FILE  start profiling, or stop and save the profile in FILE (Python only)

Every answer is one line of numbers. The first, which is empty, says that the program has started.
"""

import cProfile
import sys

STEP = 1 / 60


def converse(centres, picture):
    """Answer until the input ends. Yield for each frame, and be sent its time."""
    print(flush=True)
    profile = None
    for line in sys.stdin:
        order, _, argument = line.rstrip("\n").partition(" ")
        numbers = []
        if order == "frames":
            for _ in range(int(argument)):
                numbers.append((yield))
        elif order == "picture":
            picture().save(argument)
        elif order == "centres":
            numbers = [number for centre in centres() for number in centre]
        elif profile is None:
            (profile := cProfile.Profile()).enable()
        else:
            profile.dump_stats(argument)
        print(*numbers, flush=True)
    sys.exit()
