"""Make Ctrl-C end the game between frames, and still work if a script never returns."""

import os
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_PATIENCE = 3.0
_SIGNALS = signal.SIGINT, signal.SIGTERM


@contextmanager
def on_interrupt(end_game: Callable[[], object]) -> Iterator[None]:
    """Call `end_game` on Ctrl-C or SIGTERM, and leave the process if it then goes on too long.

    Python runs a signal handler only between its own instructions, so never during an endless
    Lua loop. The system does write to the wake-up socket, and a thread waits for that.
    """
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    finished = threading.Event()
    reader, writer = socket.socketpair()
    writer.setblocking(False)

    def watch() -> None:
        while signals := reader.recv(16):
            if any(number in _SIGNALS for number in signals) and not finished.wait(_PATIENCE):
                print("lunarcade: stopped a game that was stuck in a loop", file=sys.stderr)
                sys.stderr.flush()
                os._exit(1)

    watcher = threading.Thread(target=watch, name="lunarcade-interrupt", daemon=True)
    watcher.start()
    handlers = {number: signal.signal(number, lambda *_: end_game()) for number in _SIGNALS}
    wakeup = signal.set_wakeup_fd(writer.fileno())
    try:
        yield
    finally:
        finished.set()
        signal.set_wakeup_fd(wakeup)
        for number, handler in handlers.items():
            signal.signal(number, handler)
        writer.close()
        watcher.join()
        reader.close()
