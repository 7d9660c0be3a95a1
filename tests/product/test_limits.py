"""Input past a stated limit is refused clearly, in a process that may take no more than 2 GB."""

import shlex
import subprocess
import sys

import pytest

SHIP = 'name = "x"\ntl = 12\n[hull]\ntons = 100\n'
CAPPED = "import resource; resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31)); from hgtools.cli import main; main()"


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    (folder / "long.toml").write_text(SHIP + "#" * 3_000_000)
    (folder / "many.toml").write_text("systems = [" + '"workshop",' * 2500 + "]\n" + SHIP)
    (folder / "count.toml").write_text(SHIP + '[[systems]]\nitem = "workshop"\ncount = 1000000000\n')
    for depth in range(25):
        (folder / f"{depth}.toml").write_text(SHIP + f'[[craft]]\nitem = "{depth + 1}.toml"\n' * 2)
    for name, size in (("huge.csv", 1_100_000_000), ("huge.json", 30_000_000)):
        with (folder / name).open("wb") as file:
            file.truncate(size)
    return folder


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("evaluate long.toml", "long.toml: the file is 3 MB, and the limit is 2 MB"),
        ("evaluate many.toml", "systems: it has 2,500 entries, and the limit is 2,000"),
        ("evaluate count.toml", "must be at most 100,000,000"),
        ("evaluate 0.toml", "more than 20 deep"),
        ("batch huge.csv --base gazelle", "the limit is 1,000 MB"),
        ("import huge.json", "the limit is 20 MB"),
        ("sweep gazelle tons=1..10000000000", "up to 100,000,000 values"),
        ("sweep gazelle tons=400..10399 armour=0..19 thrust=0..9 jump=0..6 --chart x.html", "14,000,000 designs would"),
        ("battle gazelle corsair --trials 100000000", "from 1 to 20,000,000"),
        ("battle '41 x corsair' corsair", "up to 40 ships"),
        ("deckplan tigress --square-m 1.5 --out x.svg", "the limit is 50,000"),
    ],
)
def test_input_past_a_limit_is_refused(line, message, files, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # Each of its threads reserves memory, however little it uses.
    ran = subprocess.run(
        [sys.executable, "-c", CAPPED, *shlex.split(line)], cwd=files, capture_output=True, text=True, timeout=120
    )
    assert ran.returncode == 2, ran.stderr
    assert message in ran.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_more_star_systems_than_memory_holds_are_refused(monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    program = CAPPED.partition("; from")[0] + "; import hgtools as hg; hg.campaign.star_systems(1_000_000)"
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=120)
    assert "InputError: n: making 1,000,000 systems would take about 7.0 GB" in ran.stderr
