import os
import signal
import subprocess
import sys

import psutil
import pytest

FIGHT = """
import hgtools as hg

def wins(workers, trials=400):
    result = hg.fleet_battle([("valiant", 60)], [("azhanti", 40)], trials=trials, seed=1, workers=workers, max_rounds=2)
    return result.trials.to_csv()
"""


def started(folder, lines):
    (script := folder / "study.py").write_text(FIGHT + lines)
    return subprocess.Popen(
        [sys.executable, "-u", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, process_group=0
    )


def test_a_script_with_no_main_guard_runs_once_and_gets_the_same_trials(tmp_path):
    lines = """
import psutil
alone, started_before = wins(1), psutil.Process().children()
print(wins(2) == alone, len(started_before), len(psutil.Process().children()) >= 2)
"""
    assert started(tmp_path, lines).communicate(timeout=120) == ("True 0 True\n", "")


def test_a_battle_can_be_fought_in_a_pool_of_the_users_own(tmp_path):
    lines = """
from multiprocessing import Pool
if __name__ == "__main__":
    with Pool(1) as pool:
        print(pool.apply(wins, [2]) == wins(1))
"""
    assert started(tmp_path, lines).communicate(timeout=120) == ("True\n", "")


@pytest.mark.skipif(sys.platform == "win32", reason="it interrupts a process group")
def test_an_interrupt_stops_the_workers_and_the_next_battle_works(tmp_path):
    lines = """
import threading
first = wins(2)
try:
    threading.Timer(1, print, ["fighting"]).start()
    wins(2, 200_000)
except KeyboardInterrupt:
    print(wins(2) == first)
"""
    study = started(tmp_path, lines)
    assert study.stdout.readline() == "fighting\n"
    workers = psutil.Process(study.pid).children()
    os.killpg(study.pid, signal.SIGINT)
    assert study.communicate(timeout=120) == ("True\n", "")
    assert psutil.wait_procs(workers, timeout=20)[1] == []


@pytest.mark.skipif(sys.platform == "win32", reason="it kills by signal")
@pytest.mark.parametrize("victim", ["parent", "worker"])
def test_nothing_is_left_running_when_a_process_is_killed(tmp_path, victim):
    lines = """
import multiprocessing, threading
wins(2)
threading.Timer(1, print, [multiprocessing.active_children()[0].pid]).start()
wins(2, 200_000)
"""
    study = started(tmp_path, lines)
    worker = int(study.stdout.readline())
    os.kill(study.pid if victim == "parent" else worker, signal.SIGKILL)
    study.wait(timeout=60)
    # The output ends only when every process that shares it has.
    assert ("try fewer workers" in study.communicate(timeout=30)[1]) == (victim == "worker")


def test_workers_run_no_python_file_from_the_current_folder(tmp_path, folder):
    (folder / "random.py").write_text("print('imported')")
    (scripts := tmp_path / "scripts").mkdir()
    lines = "import os; wins(2); print(os.environ.get('PYTHONSAFEPATH'))"
    assert started(scripts, lines).communicate(timeout=120) == ("None\n", "")
