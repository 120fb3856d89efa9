import subprocess
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def command():
    """Runs the wheel's `gridmill` command on some lines, and returns its lines."""

    def run(arguments, lines=()):
        program = [Path(sysconfig.get_path("scripts"), "gridmill"), *arguments.split()]
        ran = subprocess.run(program, input="\n".join(lines), capture_output=True, text=True)
        assert ran.returncode in (0, 1), ran.stderr
        return ran.stdout.splitlines()

    return run


@pytest.fixture(scope="session")
def easy():
    """The easy dataset's puzzles and solutions."""
    rows = [line.split(",") for line in (ROOT / "datasets/easy.csv").read_text().splitlines()[1:]]
    return [row[0] for row in rows], [row[1] for row in rows]
