"""A contender's side of its talk with sprites.py. love/main.lua answers in the same way.

    frames N    play N frames; answer with each one's seconds, in all and before the driver
    check FILE  save the picture in FILE; answer with the centre of every sprite

Every answer is one line of numbers. The first, which is empty, says that the sprites are made.
"""

import sys

STEP = 1 / 60


def converse(centres, picture):
    """Answer until the input ends. Yield for each frame, and be sent its two times."""
    print(flush=True)
    for line in sys.stdin:
        order, argument = line.rstrip("\n").split(" ", 1)
        numbers = []
        if order == "frames":
            for _ in range(int(argument)):
                numbers += yield
        else:
            picture().save(argument)
            numbers = [number for centre in centres() for number in centre]
        print(*numbers, flush=True)
    sys.exit()
