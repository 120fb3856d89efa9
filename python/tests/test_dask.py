"""Dask, on a real cluster of two worker processes."""

import os
import signal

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
            os.kill(os.getpid(), signal.SIGKILL)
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
