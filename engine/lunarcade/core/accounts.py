"""Know whose code is running, so that a mod pays for what it makes and answers for its errors.

The game's own code has no account, and for it everything here does nothing. What is made under
an account records it, so that its callbacks run under the same account later.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from functools import partial
from typing import Any, Literal, Protocol

Resource = Literal[
    "nodes",
    "scenes",
    "timers",
    "listeners",
    "steps",
    "text",
    "pixels",
    "content",
    "sounds",
    "quads",
]


class Account(Protocol):
    #: Stands in for the game's own services, such as its assets.
    services: dict[type, Any]

    @property
    def active(self) -> bool:
        """False once the code has been unloaded."""

    def charge(self, resource: Resource, amount: float) -> object:
        """Return a receipt, which stands until it is dropped. Raise if the budget is spent."""

    def call(self, occasion: str, function: Callable[..., Any], *args: object) -> Any:
        """Run `function` on the account's time. If it raises, fail the account and return None."""

    def check_time(self) -> None:
        """Raise if the running call has taken too long."""

    def excused(self) -> AbstractContextManager[None]:
        """Leave work out of the running call's time."""


current_account: ContextVar[Account | None] = ContextVar("current_account", default=None)


def charge(resource: Resource, amount: float = 1) -> object:
    account = current_account.get()
    return account.charge(resource, amount) if account else None


def excused() -> AbstractContextManager[None]:
    """For work that is done once for the whole process, whoever is the first to need it."""
    account = current_account.get()
    return account.excused() if account else nullcontext()


def answerable(callback: Callable[..., Any], occasion: str) -> Callable[..., Any]:
    """Return a callback that runs under the account which is running now."""
    account = current_account.get()
    return partial(account.call, occasion, callback) if account else callback


@contextmanager
def as_the_game() -> Iterator[None]:
    """Run the game's own code, although a mod has asked for it."""
    token = current_account.set(None)
    try:
        yield
    finally:
        current_account.reset(token)
