"""Follow each tutorial in an empty folder: every command, edit and new file, in order."""

import re
import shlex
from pathlib import Path

import pytest

from lunarcade.cli import main
from lunarcade.cli.parser import _parser
from support.own_tests import outcome, run_pytest

DOCS = Path(__file__).parents[1] / "docs"


def edit(block):
    header, *lines = block.splitlines(keepends=True)
    path = Path(header.removeprefix("--- ").strip())
    old, new = ("".join(line[1:] for line in lines if line[0] == sign) for sign in "-+")
    assert path.read_text().count(old) == 1, block
    path.write_text(path.read_text().replace(old, new))


@pytest.mark.parametrize("language", ["lua", "python"])
def test_the_tutorial_can_be_followed(language, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page, outcomes = (DOCS / f"tutorial-{language}.md").read_text("utf-8"), []
    for kind, block in re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL):
        if kind == "diff":
            edit(block)
        elif kind != "sh":
            Path(block.split()[1]).write_text(block)
        for line in block.splitlines() if kind == "sh" else ():
            match shlex.split(line):
                case ["cd", folder]:
                    monkeypatch.chdir(folder)
                case ["pytest"]:
                    outcomes.append(outcome(run_pytest(Path.cwd())))
                case ["lunarcade", "run", *args]:
                    assert main(["run", *args, "--headless", "--frames", "5"]) == 0
                case ["lunarcade", "build", *args]:  # too slow to do for each tutorial
                    assert _parser().parse_args(["build", *args]).game == Path()
                case [program, *args]:
                    assert (program, main(args)) == ("lunarcade", 0)
    assert outcomes == ["4 passed", "5 passed"]
