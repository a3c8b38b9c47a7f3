"""Say what a build has left out, and what it has kept of an earlier one."""

import logging
from collections.abc import Iterable

from lunarcade.checks.contents import Contents
from lunarcade.shipping.layout import INTERNAL
from lunarcade.shipping.replacing import Kept

log = logging.getLogger("lunarcade")

_MOST_LISTED = 20


def _list(heading: str, lines: Iterable[str]) -> None:
    if text := "".join(f"\n        {line}" for line in lines):
        log.info("      %s:%s", heading, text)


def report_choices(contents: Contents) -> None:
    for reason, names in contents.left_out.items():
        _list(f"Left out ({reason})", names)
    named = (f"{file} (named in {by})" for file, by in contents.named.items())
    _list("Shipped only because the game names them", named)


def report_kept(kept: Kept) -> None:
    _list("Kept in place, since no build wrote them", kept.in_place)
    aside = sorted(kept.aside, key=lambda name: name.startswith(INTERNAL))
    more = [f"and {len(aside) - _MOST_LISTED:,} more"] if len(aside) > _MOST_LISTED else []
    _list(f"Moved to {kept.folder}, since they may have been changed", aside[:_MOST_LISTED] + more)
