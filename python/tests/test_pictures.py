import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from xml.etree import ElementTree

import pytest

import gridmill

PUZZLE, SOLVED, WRONG = "1..4..1..3..4..3", "1234341223414123", "1234341223414213"
HOSTILE = "</svg><script>document.title='run'</script><img src=x onerror=alert(1)>\x01"


def digits(picture, kind):
    group = ElementTree.fromstring(picture).find(f".//*[@class='{kind}']")
    return "".join(group.itertext())


def test_an_answer_shows_givens_found_digits_and_wrong_ones():
    picture = gridmill.draw(PUZZLE, WRONG)
    assert [digits(picture, kind) for kind in ("given", "found", "wrong")] == ["141343", "23342241", "21"]
    assert digits(gridmill.draw(PUZZLE, SOLVED), "wrong") == ""
    with pytest.raises(ValueError):
        gridmill.draw("oops")


@pytest.mark.parametrize("kind", ["list", "numpy", "pandas", "polars", "arrow"])
def test_results_show_as_grids(kind):
    made = gridmill.generate(10, seed=1, kind=kind)
    assert made._repr_html_().count("<svg") == 6
    assert gridmill.solve(made.puzzles[:2])._repr_html_().count("<svg") == 2
    assert gridmill.count(made.puzzles)._repr_html_() is None


@pytest.fixture
def folder():
    """A folder that the browser can use. Ubuntu's Chromium is a snap, which has a temporary folder of its own
    and may use only the parts of the home folder that are not hidden."""
    with tempfile.TemporaryDirectory(prefix="gridmill-test-", dir=Path.home()) as name:
        yield Path(name)


def test_a_browser_shows_and_prints_a_page_and_runs_none_of_its_text(folder):
    browser = shutil.which("chromium") or shutil.which("google-chrome")
    if not browser:
        pytest.skip("Chromium is not installed")
    rows = "".join(f'{PUZZLE},{SOLVED},"{HOSTILE}"\n' for _ in range(7))
    (folder / "in.csv").write_text(f"puzzle,solution,<b>note\n{rows}")
    gridmill.convert(folder / "in.csv", folder / "page.html")

    flags = (
        "--headless --disable-gpu --no-first-run --disable-background-networking --disable-component-update"
    )
    command = [browser, *flags.split(), f"--user-data-dir={folder / 'profile'}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--no-sandbox")

    def show(flag):
        page = (folder / "page.html").as_uri()
        return subprocess.run(
            [*command, flag, page], capture_output=True, check=True, timeout=120
        ).stdout.decode()

    shown = show("--dump-dom")
    assert shown.count("<svg") == 14
    assert "<title>Sudoku</title>" in shown
    assert not re.search("<(script|img|b>note)", shown)
    show(f"--print-to-pdf={folder / 'page.pdf'}")
    # Two pages of puzzles, and one of solutions.
    assert len(re.findall(rb"/Type /Page\b", (folder / "page.pdf").read_bytes())) == 3
