"""Have glibc keep the memory that one frame frees, since the next frame wants it again.

By default it goes back to the system at once. The driver's and NumPy's scratch space is then
faulted in anew for every frame, which took a third of the time of 20,000 sprites on software
OpenGL.
"""

import ctypes
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from malloc.h
_MEGABYTE = 2**20


def keep_freed_memory() -> None:
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_TRIM_THRESHOLD, 128 * _MEGABYTE)
        mallopt(_M_MMAP_THRESHOLD, 32 * _MEGABYTE)  # the most that it allows
