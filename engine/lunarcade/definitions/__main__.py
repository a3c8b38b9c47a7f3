"""Regenerate the definitions and the reference pages of a checkout."""

from pathlib import Path

from lunarcade.definitions.editor_setup import GENERATED
from lunarcade.definitions.reference import pages
from lunarcade.definitions.stubs import definition_files

DOCS = Path(__file__).parents[3] / "docs"


def generated_files() -> dict[Path, str]:
    files = {GENERATED / name: text for name, text in definition_files().items()}
    return files | {DOCS / name: text for name, text in pages().items()}


if __name__ == "__main__":
    for path, text in generated_files().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")
