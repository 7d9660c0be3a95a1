import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
SHIPPED = {"hgtools": "hgtools", "data": "hgtools_data", "notebooks": "hgtools_notebooks"}


def test_the_wheel_has_every_file_and_runs_from_any_folder(tmp_path):
    source, site, elsewhere = (tmp_path / name for name in ("source", "site", "elsewhere"))
    for name in SHIPPED:
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    wanted = {
        f"{package}/{file.relative_to(source / name).as_posix()}"
        for name, package in SHIPPED.items()
        for file in (source / name).rglob("*")
        if file.is_file()
    }
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation", source], check=True, capture_output=True
    )
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as wheel:
        assert wanted - set(wheel.namelist()) == set()
        wheel.extractall(site)

    elsewhere.mkdir()
    code = (
        "import hgtools as hg, hgtools_data; print(hg.__file__, hgtools_data.__file__, hg.load('launch').sheet().tons)"
    )
    ran = subprocess.run(
        [sys.executable, "-c", code],
        cwd=elsewhere,
        env=os.environ | {"PYTHONPATH": str(site)},
        capture_output=True,
        text=True,
    )
    assert ran.stdout.count(str(site)) == 2, ran.stderr
    assert ran.stdout.endswith(" 20.0\n")
