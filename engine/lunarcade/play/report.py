"""What happened in one run of a game, as `--report` writes it."""

import json
from array import array
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from lunarcade.game.outputs import Kind

FORMAT = 1
_LARGEST = 64 << 20


@dataclass
class Report:
    frames: int = 0
    scenes_entered: Counter[str] = field(default_factory=Counter)
    errors: list[str] = field(default_factory=list)
    mods: dict[str, str] = field(default_factory=dict)
    retained: list[str] = field(default_factory=list)
    frame_seconds: "array[float]" = field(default_factory=lambda: array("f"))

    def to_json(self) -> str:
        times = np.array(self.frame_seconds or [0], float) * 1000
        summary = {
            "mean": times.mean(),
            "median": np.median(times),
            "p99": np.percentile(times, 99),
            "max": times.max(),
        }
        content = {
            "format": FORMAT,
            "frames": self.frames,
            "scenes_entered": self.scenes_entered,
            "errors": self.errors,
            "mods": self.mods,
            "retained": len(self.retained),
            "retained_by": self.retained[:100],
            "frame_ms": {name: round(float(value), 3) for name, value in summary.items()},
        }
        return json.dumps(content, indent=2) + "\n"


def _is_report(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            content = json.loads(file.read(_LARGEST))
    except (ValueError, RecursionError):
        return False
    return isinstance(content, dict) and content.keys() == json.loads(Report().to_json()).keys()


REPORT = Kind("report", None, _is_report)
