"""The package's modules import each other in one direction only."""

import ast
import graphlib
from pathlib import Path

import pytest

PACKAGE = Path(__file__).resolve().parents[1] / "gridmill"


def imported_names(source: str) -> set[str]:
    """The full name of everything that a module imports, at its top or inside a function."""
    names = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            parts = ["gridmill", node.module] if node.level else [node.module]
            module = ".".join(filter(None, parts))
            names.update(f"{module}.{alias.name}" for alias in node.names)
    return names


def circle_in(sources: dict[str, str]) -> list[str]:
    """Some modules that import each other in a circle, or an empty list."""
    graph: dict[str, set[str]] = {module: set() for module in sources}
    for module, source in sources.items():
        for name in imported_names(source):
            package, *inner = name.split(".")
            if package == "gridmill":
                is_module = bool(inner) and inner[0] in {*sources, "_native"}
                graph[module].add(inner[0] if is_module else "__init__")
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return []


def test_no_modules_import_each_other_in_a_circle() -> None:
    sources = {path.stem: path.read_text() for path in PACKAGE.glob("*.py")}
    assert "_jobs" in sources
    assert circle_in(sources) == []


@pytest.mark.parametrize(
    "source",
    [
        "from .a import x",
        "from . import a",
        "from . import x",
        "import gridmill",
        "import gridmill.a",
        "from gridmill.a import x",
        "def late():\n    from .a import x",
    ],
)
def test_a_circle_is_found_however_it_is_written(source: str) -> None:
    assert circle_in({"__init__": "from .a import x", "a": "from .b import y", "b": source})
