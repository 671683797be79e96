"""How the kernel is compiled and cached."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

import numba.core.cgutils
import numba.extending
from numba.cpython.unsafe import numbers

Function = TypeVar("Function", bound=Callable[..., Any])
Struct = Any
"""One element of a structured numpy array. Compiled code passes it as a bare pointer."""

# numba's annotations do not describe these as compiled code uses them.
njit: Any = numba.njit
intrinsic: Callable[[Any], Any] = numba.extending.intrinsic
cgutils: Any = numba.core.cgutils
leading_zeros: Any = numbers.leading_zeros
trailing_zeros: Any = numbers.trailing_zeros

# The kernel allocates nothing, so it does without reference counts (_nrt).
_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
_SOURCES = crc32(b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))))


def compiled(function: Function) -> Function:
    """Compile a function that is called from other compiled code. It has no cache of its own."""
    return cast(Function, njit(**_OPTIONS)(function))


def entry_point(function: Function) -> Function:
    """Compile a function that Python calls, and cache it on disk with everything that it calls."""
    # numba does not notice when a called function in another file changes. It names the cache after
    # the function, so a hash of all the kernel's sources goes into that name.
    function.__qualname__ += f"_{_SOURCES:08x}"
    try:
        return cast(Function, njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:  # neither the package nor the user's cache folder can be written
        return cast(Function, njit(**_OPTIONS)(function))
