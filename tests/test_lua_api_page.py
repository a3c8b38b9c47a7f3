import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"


def test_the_api_page_is_up_to_date():
    # In a process of its own, so that no other test has had a hand in the bindings.
    code = f"import runpy; print(runpy.run_path({str(DOCS / 'make_lua_api.py')!r})['page']())"
    made = subprocess.check_output([sys.executable, "-c", code], text=True)
    stored = (DOCS / "lua-api.md").read_text(encoding="utf-8")
    assert stored.strip() == made.strip(), "run `python docs/make_lua_api.py`"
