"""Opening the notebooks."""

import os
import subprocess
import sys
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from hgtools.catalogue.files import about, replacing


def copy_notebooks(folder: Path) -> list[Path]:
    """Copy the notebooks that a folder lacks into it, and return the paths of them all."""
    with about(folder):
        folder.mkdir(parents=True, exist_ok=True)
    notebooks = sorted(
        (file for file in files("hgtools_notebooks").iterdir() if file.name.endswith(".ipynb")),
        key=lambda file: file.name,
    )
    for notebook in notebooks:
        if not os.path.lexists(folder / notebook.name):
            with replacing(folder / notebook.name) as draft:
                draft.write_bytes(notebook.read_bytes())
    return [folder / notebook.name for notebook in notebooks]


def lab(
    context: typer.Context,
    folder: Annotated[Path, typer.Argument(help="Where to keep your notebooks.")] = Path("hgtools-notebooks"),
    launch: Annotated[bool, typer.Option(help="Open JupyterLab after copying.")] = True,
) -> None:
    """Copy the notebooks to a folder, never over your own, and open JupyterLab. Options after -- go to JupyterLab."""
    first = copy_notebooks(folder)[0]
    print(f"The notebooks are in {folder}", flush=True)
    if not launch:
        return
    options = [
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{first.name}",
        *context.args,
    ]
    # Containers run as root, where Jupyter otherwise refuses to start. It still needs its token.
    options += ["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [sys.executable, "-m", "jupyterlab", *options]
    if os.name == "posix":
        os.execv(sys.executable, command)  # Ctrl-C then reaches JupyterLab alone, which asks before it stops.
    raise typer.Exit(subprocess.call(command))
