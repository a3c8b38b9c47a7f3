"""Have glibc keep the memory that one frame frees, since the next frame wants it again.

By default it goes back to the system at once. Mesa's llvmpipe frees all of its working memory after
each frame, and would have it faulted in anew for the next. No other driver needs this.
"""

import ctypes
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from malloc.h
_MEGABYTE = 2**20


def keep_freed_memory(driver: str) -> None:
    """`driver` is OpenGL's name for the renderer."""
    if "llvmpipe" in driver and platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_TRIM_THRESHOLD, 128 * _MEGABYTE)
        mallopt(_M_MMAP_THRESHOLD, 32 * _MEGABYTE)  # the most that it allows
