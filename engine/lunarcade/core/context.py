"""Which game's code is running. There is no Director singleton: each sets this while it ticks."""

from contextvars import ContextVar
from typing import TYPE_CHECKING, TypeVar, cast

from lunarcade.core.accounts import current_account
from lunarcade.core.geometry import Size
from lunarcade.core.viewport import DEFAULT_SIZE

if TYPE_CHECKING:
    from lunarcade.core.director import Director

T = TypeVar("T")

current_director: ContextVar["Director | None"] = ContextVar("current_director", default=None)


def service(kind: type[T]) -> T | None:
    """Return the running game's object of a kind that the core does not know, such as assets."""
    account, director = current_account.get(), current_director.get()
    if account is not None and kind in account.services:
        return cast(T, account.services[kind])
    return director._services.get(kind) if director else None


def content_scale() -> float:
    """Return how many pixels of an image make one unit of the design."""
    director = current_director.get()
    return director.viewport.content_scale if director else 1


def design_size() -> Size:
    """Return the size that new scenes and layers take."""
    director = current_director.get()
    return director.viewport.size if director else DEFAULT_SIZE
