"""Rules that stand beside the puzzles are obeyed or refused, and never dropped in silence."""

from pathlib import Path
from typing import Any

import dask.dataframe as dd
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import gridmill
import gridmill.dask

# It has 3 solutions as a classic puzzle, and 1 as a diagonal one.
DIAGONAL = "3.....4.....2..."
# It has 30 solutions as a classic puzzle, and 1 with these regions.
JIGSAW = "........4...1.5.3......6....4....2.1"
REGIONS = "123333122334122444152466155466155566"


def records(columns: dict[str, list[Any]]) -> list[dict[str, Any]]:
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


TABLES = [dict, records, pd.DataFrame, pl.DataFrame, pa.table]
VARIANTS = [
    {"puzzle": [DIAGONAL], "rules": ["diagonal"]},
    {"puzzle": [JIGSAW], "regions": [REGIONS]},
    {"puzzle": ["." * 16], "cages": ["ABCDAEEDFFGGFHGG"], "sums": ["4,4,2,5,5,9,10,1"]},
]


@pytest.mark.parametrize("columns", VARIANTS)
def test_dedup_refuses_bare_grids_beside_rules_for_each_row(columns: dict[str, Any]) -> None:
    puzzles = columns["puzzle"]
    keywords = {name: pd.Series(column) for name, column in columns.items() if name != "puzzle"}
    for against in (puzzles, gridmill.to_array(puzzles)):
        for options in ({"fields": columns}, keywords):
            with pytest.raises(ValueError, match="give against its rules"):
                gridmill.dedup(puzzles, against=against, exact=True, **options)


@pytest.mark.parametrize("columns", VARIANTS)
def test_a_set_of_variants_leaks_against_itself(columns: dict[str, Any], tmp_path: Path) -> None:
    path = tmp_path / "set.csv"
    pd.DataFrame(columns).to_csv(path, index=False)
    read = gridmill.read(path)
    for against in (*(table(columns) for table in TABLES), path, read, read.puzzles):
        kept = gridmill.dedup(columns["puzzle"], against=against, exact=True, fields=columns)
        assert kept.rows.tolist() == [], against


def test_against_may_be_classic_or_generated() -> None:
    kept = gridmill.dedup([DIAGONAL], against={"puzzle": [DIAGONAL]}, exact=True, fields=VARIANTS[0])
    assert kept.rows.tolist() == [0]
    made = gridmill.generate(2, seed=1, size=4, rules="diagonal")
    frame = made.to_pandas()
    assert gridmill.dedup(frame.puzzle, against=made, exact=True, fields=frame).rows.tolist() == []


def test_the_puzzles_of_against_are_found_by_name() -> None:
    frame = pd.DataFrame({"quiz": [DIAGONAL], "rules": ["diagonal"]})
    assert gridmill.dedup(frame.quiz, against=frame, exact=True, fields=frame).rows.tolist() == []
    with pytest.raises(ValueError, match="needs a column named 'puzzle'"):
        gridmill.dedup([DIAGONAL], against=frame)


@pytest.mark.parametrize(
    "options", [{"rules": "diagonal"}, {"fields": {"rules": ["classic"]}}, {"fields": {"num_cages": [0]}}]
)
def test_bare_grids_serve_where_no_row_has_rules_of_its_own(options: dict[str, Any]) -> None:
    assert gridmill.dedup([DIAGONAL], against=[DIAGONAL], exact=True, **options).rows.tolist() == []
    assert gridmill.dedup([DIAGONAL], against=["." * 16], exact=True, **options).rows.tolist() == [0]


@pytest.mark.parametrize("table", TABLES)
def test_a_column_that_looks_like_regions_is_refused(table: Any) -> None:
    fields = table({"puzzle": [JIGSAW] * 2, "source": ["a", "b"], "layout": [None, REGIONS]})
    with pytest.raises(ValueError, match="'layout' looks like the regions"):
        gridmill.count([JIGSAW] * 2, fields=fields)
    assert gridmill.count([JIGSAW] * 2, fields=fields, regions=[REGIONS] * 2).counts == [1, 1]


def test_unnamed_layouts_are_refused_in_every_interface() -> None:
    for layout in (REGIONS, REGIONS.encode(), int(REGIONS)):
        with pytest.raises(ValueError, match="looks like the regions"):
            gridmill.count(JIGSAW, fields={"layout": layout})
    with pytest.raises(ValueError, match="looks like the regions"):
        gridmill.reward(completions=[""], puzzle=[JIGSAW], layout=[REGIONS])
    frame = dd.from_pandas(pd.DataFrame({"puzzle": [JIGSAW], "layout": [REGIONS]}))
    with pytest.raises(ValueError, match="looks like the regions"):
        gridmill.dask.count(frame).compute(scheduler="sync")
    assert gridmill.dask.count(frame, regions="layout").compute(scheduler="sync")["count"].tolist() == [1]


def test_unnamed_cages_are_refused_until_they_are_named() -> None:
    fields = {"a": VARIANTS[2]["cages"], "b": VARIANTS[2]["sums"]}
    with pytest.raises(ValueError, match="cages"):
        gridmill.count(["." * 16], fields=fields)
    assert gridmill.count(["." * 16], fields=fields, cages=fields["a"], sums=fields["b"]).counts == [1]


def test_other_long_columns_are_no_layouts() -> None:
    fields = {"id": ["123e4567-e89b-12d3-a456-426614174000"], "copy": ["1234341221434321"]}
    assert gridmill.count([DIAGONAL], fields=fields).counts == [3]


def test_a_tag_in_any_column_is_obeyed() -> None:
    assert gridmill.count([DIAGONAL] * 2, fields={"note": ["plain", "x rules=diagonal"]}).counts == [3, 1]


def test_fields_may_be_records() -> None:
    assert gridmill.count([DIAGONAL] * 3, fields=[{}, {"rules": "diagonal"}, None]).counts == [3, 1, 3]
    assert gridmill.count(JIGSAW, fields=[{"regions": REGIONS}]).counts == 1
    structured = np.array([("diagonal",)], dtype=[("rules", "U10")])
    assert gridmill.count([DIAGONAL], fields=structured).counts == [1]


@pytest.mark.parametrize("fields", [pd.DataFrame(VARIANTS[0]).iloc[0], "t.csv", Path("t.csv"), ["rules"], 7])
def test_fields_must_be_a_table(fields: Any) -> None:
    with pytest.raises(TypeError, match="fields must be a data frame"):
        gridmill.count([DIAGONAL], fields=fields)


@pytest.mark.parametrize("fields", [{"rules": "diagonal"}, pd.DataFrame(VARIANTS[0]).to_dict()])
def test_a_field_of_many_puzzles_must_be_a_column(fields: Any) -> None:
    with pytest.raises(TypeError, match="must be a column"):
        gridmill.count([DIAGONAL], fields=fields)


def test_rules_in_an_index_are_obeyed() -> None:
    frame = pd.DataFrame({"id": [1, 2], "puzzle": [DIAGONAL] * 2, "rules": ["classic", "diagonal"]})
    for indexed in (frame.set_index("rules"), frame.set_index(["id", "rules"])):
        assert gridmill.count(indexed.puzzle, fields=indexed).counts.tolist() == [3, 1]
    counted = gridmill.dask.count(dd.from_pandas(frame.set_index("rules"), npartitions=2))
    assert counted.compute(scheduler="sync")["count"].tolist() == [3, 1]


@pytest.mark.parametrize("rules", [b"diagonal", {"diagonal"}, frozenset([b"diagonal"]), [b"diagonal"]])
def test_rules_may_be_bytes_or_sets(rules: Any) -> None:
    assert gridmill.count([DIAGONAL], rules=rules).counts == [1]
    assert gridmill.count([DIAGONAL], fields={"rules": [rules]}).counts == [1]
    assert gridmill.count([DIAGONAL], fields={"extra": [{"rules": rules}]}).counts == [1]


def test_a_list_that_mixes_classic_with_other_names_has_an_entry_for_each_puzzle() -> None:
    rules = ["diagonal", "classic"]
    assert gridmill.count([DIAGONAL] * 2, rules=rules).counts == [1, 3]
    for puzzles in (DIAGONAL, [DIAGONAL], [DIAGONAL] * 3):
        with pytest.raises(ValueError, match="one entry for each puzzle"):
            gridmill.count(puzzles, rules=rules)
    with pytest.raises(TypeError, match="names for every row"):
        gridmill.read("any.csv", rules=rules)
    with pytest.raises(ValueError, match="names for every row"):
        gridmill.dask.count(dd.from_pandas(pd.DataFrame({"puzzle": [DIAGONAL] * 2})), rules=rules)
