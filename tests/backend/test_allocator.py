import ctypes
import platform
from unittest.mock import Mock

import pytest

from lunarcade.backend.allocator import keep_freed_memory


@pytest.mark.parametrize(
    ("driver", "libc", "changed"),
    [
        ("llvmpipe (LLVM 15.0.6, 256 bits)", "glibc", True),
        ("llvmpipe (LLVM 15.0.6, 256 bits)", "", False),
        ("Mesa Intel(R) UHD Graphics 620 (KBL GT2)", "glibc", False),
    ],
)
def test_only_glibc_under_software_opengl_is_told_anything(monkeypatch, driver, libc, changed):
    monkeypatch.setattr(platform, "libc_ver", lambda: (libc, ""))
    monkeypatch.setattr(ctypes, "CDLL", load := Mock())
    keep_freed_memory(driver)
    assert load.return_value.mallopt.called == changed
