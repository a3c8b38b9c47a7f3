"""Refuse a callback when it is handed over, which is where the mistake has a file and a line."""

import inspect
from types import FunctionType


def check_callback(callback: object, parameters: str, what: str) -> None:
    """Raise unless `callback` can be called with `parameters`, which are named as in "a, b"."""
    if not callable(callback):
        raise TypeError(f"{what} must be a function of ({parameters}), got {callback!r}")
    # inspect.signature would cover more kinds of callable, but is too slow for every timer.
    function = getattr(callback, "__func__", callback)
    if not isinstance(function, FunctionType):
        return
    code, name = function.__code__, function.__qualname__
    if code.co_flags & inspect.CO_COROUTINE:
        raise TypeError(f"{what} cannot be an async def; have it call node.start_task({name}(...))")
    given = len(parameters.split()) + hasattr(callback, "__func__")
    too_many = given > code.co_argcount and not code.co_flags & inspect.CO_VARARGS
    if too_many or given < code.co_argcount - len(function.__defaults__ or ()):
        raise TypeError(f"{what} is called with ({parameters}), which {name} does not take")
