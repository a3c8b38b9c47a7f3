"""Learn which files have been saved, from a thread that waits on the file system."""

import logging
import os
import queue
import threading
from pathlib import Path

import watchfiles

log = logging.getLogger("lunarcade")

#: Changes are passed on once there has been none for QUIET_MS, or LONGEST_MS after the first.
QUIET_MS, LONGEST_MS = 50, 200
#: The longest that a game waits for the watch to begin, as it may on a huge folder.
_START_SECONDS = 2
_RETRY_SECONDS = 1


class Watcher:
    def __init__(self, places: list[Path]) -> None:
        """`places` are the folders to watch, which need not exist yet."""
        self._places = places
        self._saved: queue.SimpleQueue[set[Path]] = queue.SimpleQueue()
        self._begun, self._stop = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="lunarcade watcher", daemon=True)
        self._thread.start()
        self._begun.wait(_START_SECONDS)

    def take(self) -> set[Path]:
        """Return what has been written, made, renamed or deleted since the last call."""
        saved: set[Path] = set()
        while not self._saved.empty():
            saved |= self._saved.get()
        return saved

    def close(self) -> None:
        self._stop.set()
        self._thread.join()

    def _existing(self) -> set[Path]:
        return {place for place in self._places if place.exists()}

    def _run(self) -> None:
        known, complaint = self._existing(), None
        while not self._stop.is_set():
            places = self._existing()
            try:
                self._watch(places, appeared=places - known)
            except (OSError, RuntimeError) as error:
                if complaint != str(error):
                    log.error(
                        "lunarcade: cannot watch for saved files: %s", complaint := str(error)
                    )
                self._begun.set()
                self._stop.wait(_RETRY_SECONDS)
            known = places

    def _watch(self, places: set[Path], appeared: set[Path]) -> None:
        """Pass changes on, until the places themselves change."""
        for changes in watchfiles.watch(
            *places, watch_filter=None, debounce=LONGEST_MS, step=QUIET_MS, stop_event=self._stop,
            rust_timeout=QUIET_MS, yield_on_timeout=True, poll_delay_ms=LONGEST_MS,
            ignore_permission_denied=True,
        ):  # fmt: skip
            self._begun.set()
            added = {Path(name) for change, name in changes if change is watchfiles.Change.added}
            saved = {Path(name) for _, name in changes if not Path(name).is_dir()}
            # What is in a folder when it appears has no event of its own.
            for path in added | appeared:
                saved.update(Path(top, file) for top, _, files in os.walk(path) for file in files)
            if saved:
                self._saved.put(saved)
            appeared = set()
            if self._existing() != places:
                return
