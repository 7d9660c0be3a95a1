"""Print the table in docs/performance.md: python benchmarks/run.py [WORD ...]

Words pick the rows that contain any of them. Each size of each case runs in a process and a folder of its own.
"""

import contextlib
import importlib
import json
import multiprocessing
import resource
import statistics
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path

import loky
from timing import CASES, Case, Python, Work

for topic in ("designs", "studies", "other_kinds", "battles", "contests", "exploration", "pictures", "widgets"):
    importlib.import_module(topic)

ENOUGH_SECONDS = 0.6
MOST_RUNS = 200
RSS_PER_MB = 1e6 if sys.platform == "darwin" else 1e6 / 1024


def seconds(work: Work) -> float:
    """Return the median time, leaving out the first run unless it was long enough alone."""
    times: list[float] = []
    while len(times) < MOST_RUNS and (sum(times) < ENOUGH_SECONDS or (len(times) < 4 and sum(times) < 3)):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
        del result
    return statistics.median(times[1:] or times) * getattr(work, "times", 1)


def peak_rss() -> int:
    """Return this process's peak memory, with that of each worker process counted as the largest one's."""
    if workers := multiprocessing.active_children():
        loky.get_reusable_executor(reuse=True).shutdown()
    own, largest = (resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return own + len(workers) * largest


def measure(number: int, place: int) -> tuple[float, float, float]:
    """Return the seconds, the peak megabytes, and the ratio to the baseline, for one size of a case."""
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        work, baseline = CASES[number].prepare(CASES[number].sizes[place])
        taken = seconds(work)
        peak = work.peak_rss() if isinstance(work, Python) else peak_rss()
        return taken, peak / RSS_PER_MB, taken / seconds(baseline)


def measure_apart(number: int, place: int) -> tuple[float, float, float]:
    """Measure in a new Python. In one of multiprocessing's workers, a battle would start no processes of its own."""
    program = f"import json, run; print(json.dumps(run.measure({number}, {place})))"
    ran = subprocess.run([sys.executable, "-c", program], cwd=Path(__file__).parent, stdout=subprocess.PIPE, check=True)
    return tuple(json.loads(ran.stdout.splitlines()[-1]))


def figure(value: float) -> str:
    return f"{float(f'{value:.2g}' if value < 10 else f'{value:.3g}'):,g}"


def size_label(size: object) -> str:
    if not isinstance(size, int):
        return str(size)
    unit, letter = next((each for each in ((10**9, "G"), (10**6, "M"), (1000, "k")) if size >= each[0]), (1, ""))
    return f"{size / unit:g}{letter}"


def row(case: Case, results: list[tuple[float, float, float]]) -> str:
    taken, peaks, ratios = zip(*results, strict=True)
    series = map(size_label, case.sizes), (figure(each * 1e3) for each in taken), map(figure, peaks)
    cells = case.name, case.interface, *map(" / ".join, series), " / ".join(map(figure, ratios)), case.baseline
    return f"| {' | '.join(cells)} |"


def main(words: list[str]) -> None:
    print("| Work | Through | Sizes | ms | Peak MB | Ratio | Baseline |\n|:--|:--|:--|:--|:--|:--|:--|", flush=True)
    for number, case in enumerate(CASES):
        if not words or any(word.casefold() in f"{case.name} {case.interface}".casefold() for word in words):
            print(row(case, [measure_apart(number, place) for place in range(len(case.sizes))]), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
