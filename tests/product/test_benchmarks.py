"""The benchmarks still run. Nothing here is timed."""

import subprocess
import sys
from pathlib import Path

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"
PREPARE_EACH = """
import run
for case in run.CASES:
    work, baseline = case.prepare(case.sizes[0])
    if case.interface != "command":
        work()
    print(case.name)
"""


def test_every_case_runs_at_its_smallest_size_and_is_in_the_manual(folder):
    script = f"import sys; sys.path.insert(0, {str(BENCHMARKS)!r})\n{PREPARE_EACH}"
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=folder)
    assert ran.returncode == 0, ran.stderr
    table = (BENCHMARKS.parent / "docs/performance.md").read_text(encoding="utf-8")
    assert [name for name in ran.stdout.splitlines() if f"| {name} |" not in table] == []
