import os
import shutil
import sys
from dataclasses import dataclass

import pytest
from hypothesis import settings

from hgtools.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")


@dataclass
class Ran:
    status: int
    out: str
    err: str


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def command(folder, monkeypatch, capsys):
    """Run `hgtools` with some arguments in an empty folder."""

    def run(*arguments):
        capsys.readouterr()
        monkeypatch.setattr(sys, "argv", ["hgtools", *map(str, arguments)])
        with pytest.raises(SystemExit) as exit_:
            main()
        return Ran(exit_.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def browser_path():
    if found := next(filter(None, map(shutil.which, BROWSERS)), None):
        return found
    if os.environ.get("HGTOOLS_NEED_BROWSER"):
        pytest.fail("Chromium isn't installed")
    pytest.skip("needs Chrome or Chromium")
