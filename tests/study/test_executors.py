import os
import signal
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pandas as pd
import pytest
from distributed import Client, LocalCluster

import hgtools as hg

SPACE = {
    "tons": range(100, 20_100, 2),
    "tl": range(10, 16),
    "thrust": range(1, 7),
    "jump": range(4),
    "armour": range(13),
}
QUESTION = {"where": "total_mcr <= 900", "maximise": "protection + thrust", "top": 50}
SMALLER = SPACE | {"tons": range(100, 400)}


@pytest.fixture(scope="module")
def expected():
    return hg.optimise("patrol corvette", SPACE, workers=1, **QUESTION)


@pytest.fixture(scope="module")
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(silence_logs=50, **options) as cluster, Client(cluster) as client:
        yield client


@pytest.mark.parametrize("workers", [2, 5])
def test_ties_fall_the_same_way_on_any_number_of_threads(expected, workers):
    assert expected["protection + thrust"].duplicated().any()
    pd.testing.assert_frame_equal(hg.optimise("patrol corvette", SPACE, workers=workers, **QUESTION), expected)


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_any_executor_gives_the_same_answers(expected, pool):
    with pool(2) as executor:
        pd.testing.assert_frame_equal(hg.optimise("patrol corvette", SPACE, executor=executor, **QUESTION), expected)
        for where in (None, "valid"):
            frames = [hg.sweep("patrol corvette", SMALLER, where=where, executor=each) for each in (executor, None)]
            assert pd.DataFrame.equals(*frames)


def test_a_lambda_cannot_go_to_another_process():
    with ProcessPoolExecutor(1) as executor, pytest.raises(hg.InputError, match="can't be sent to another process"):
        hg.optimise("scout courier", thrust=[1, 2], maximise=lambda frame: frame.thrust, executor=executor)


def test_the_command_takes_a_scheduler(client, command):
    arguments = ["optimise", "free trader", "tons=200..900", "armour=0..4", "--maximise", "cargo_tons", "--budget", 99]
    before = len(client.cluster.scheduler.transition_log)
    ran = command(*arguments, "--scheduler", client.scheduler.address)
    assert len(client.cluster.scheduler.transition_log) > before
    assert (ran.status, ran.out) == (0, command(*arguments).out)


def test_a_cluster_gives_the_same_answer_when_a_worker_is_killed_midway(client, expected, tmp_path):
    main_process, marker = os.getpid(), tmp_path / "killed"

    def dies_once(frame):
        if os.getpid() != main_process and frame["tl"].iloc[0] == 13 and not marker.exists():
            marker.touch()
            os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
        return frame["total_mcr"] <= 900

    found = hg.optimise("patrol corvette", SPACE, executor=client, **QUESTION | {"where": dies_once})
    assert marker.exists()
    pd.testing.assert_frame_equal(found, expected)
