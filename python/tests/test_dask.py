"""Dask, on a real cluster of two worker processes."""

import os

import dask.dataframe as dd
import pandas as pd
import pytest
from distributed import Client, LocalCluster

import gridmill.dask


def test_every_row_arrives_once_when_a_worker_is_killed(easy, tmp_path):
    rows = pd.DataFrame({"quiz": [None, "oops", *easy[0]] * 8, "solution": [None, None, *easy[1]] * 8})
    rows["id"] = rows.index
    dd.from_pandas(rows, npartitions=16).to_parquet(tmp_path / "in")
    marker = tmp_path / "killed"

    def die_once(partition):
        """Kills the worker that holds a middle partition, after it is solved and before it is written."""
        if (partition["id"] == len(rows) // 2).any() and not marker.exists():
            marker.write_text(str(os.getpid()))
            os._exit(1)
        return partition

    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address="127.0.0.1:0",
        local_directory=tmp_path,
    )
    with cluster, Client(cluster) as client:
        workers = set(client.run(os.getpid).values())
        solved = gridmill.dask.solve(dd.read_parquet(tmp_path / "in"), column="quiz")
        solved.map_partitions(die_once, meta=solved).to_parquet(tmp_path / "out")

    assert len(workers) == 2 and int(marker.read_text()) in workers
    out = pd.read_parquet(tmp_path / "out").sort_values("id")
    assert out["id"].tolist() == rows["id"].tolist()
    assert out["gridmill_solution"].fillna("").tolist() == rows["solution"].fillna("").tolist()
    assert out["status"].tolist() == (["malformed"] * 2 + ["unique"] * len(easy[0])) * 8


def test_a_wrong_column_is_refused_before_any_work():
    frame = dd.from_pandas(pd.DataFrame({"id": [1]}))
    with pytest.raises(ValueError, match="the columns are"):
        gridmill.dask.solve(frame)
    with pytest.raises(TypeError, match="strings"):
        gridmill.dask.solve(frame, column="id")


def test_every_job_on_a_column_that_was_read_as_integers(easy, tmp_path):
    rows = map(",".join, zip(easy[0][:40], easy[1][:40], strict=True))
    (tmp_path / "in.csv").write_text("puzzle,answer\n" + "\n".join(rows).replace(".", "0"))
    frame = dd.read_csv(tmp_path / "in.csv").repartition(npartitions=2)
    assert gridmill.dask.solve(frame).compute()["solution"].tolist() == easy[1][:40]
    assert gridmill.dask.count(frame).compute()["count"].tolist() == [1] * 40
    assert gridmill.dask.check(frame, answer="answer").compute()["valid"].all()
    assert gridmill.dask.canon(frame).compute()["canonical"].tolist() == gridmill.canon(easy[0][:40]).puzzles
    assert gridmill.dask.rate(frame).compute()["er"].tolist() == gridmill.rate(easy[0][:40]).er
    assert gridmill.dask.explain(frame).compute()["steps"].str.startswith('[{"technique"').all()


@pytest.mark.parametrize("partitions", [1, 2, 12])
def test_results_do_not_depend_on_the_partitions(easy, partitions):
    puzzles = [*easy[0][:11], "1..4..1..3..4..3"]
    answers = [answer[1:] if row < 6 else answer for row, answer in enumerate(easy[1][:12])]
    frame = dd.from_pandas(pd.DataFrame({"puzzle": puzzles, "answer": answers}), partitions)
    scores = gridmill.dask.check(frame, answer="answer").compute(scheduler="sync")
    assert scores["blanks_correct"].tolist() == gridmill.check(puzzles, answers).blanks_correct


@pytest.mark.parametrize("keywords", [{}, {"regions": "regions"}])
def test_a_jigsaw_s_givens_do_not_choose_the_boxes_of_other_rows(keywords):
    # The jigsaw's two givens cannot share a wide box, but they can stand in tall ones.
    jigsaw = {"puzzle": "1.......1" + "." * 27, "regions": "112344112334122334122354666554666555"}
    classic = gridmill.generate(1, size=6, seed=1)
    rows = pd.DataFrame([jigsaw] * 100 + [{"puzzle": classic.puzzles[0], "regions": None}])
    solved = gridmill.dask.solve(dd.from_pandas(rows, 2), **keywords).compute(scheduler="synchronous")
    assert solved.solution.iloc[-1] == classic.solutions[0]
