"""Every example in the README and the docs runs."""

import re
import shlex
from pathlib import Path

import pytest

import hgtools as hg

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PICTURE = re.compile(r"charts\.save\(.*\.(png|svg|pdf)|--chart \S+\.(png|svg|pdf)")


def examples(page):
    return [(language, text) for language, text in BLOCK.findall(page.read_text(encoding="utf-8")) if language != "sh"]


@pytest.mark.filterwarnings("ignore::hgtools.AnswerWarning")
@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_the_examples_run(page, command, folder, request):
    if PICTURE.search(page.read_text(encoding="utf-8")):
        request.getfixturevalue("browser_path")
    names = {}
    for language, text in examples(page):
        if language == "python":
            exec(compile(text, page.name, "exec"), names)
        elif file := re.match(r"# ([\w/-]+\.(?:toml|csv))\n", text):
            (folder / file[1]).parent.mkdir(exist_ok=True)
            (folder / file[1]).write_text(text[file.end() :], encoding="utf-8")
        for line in re.findall(r"^\$ hgtools (.*)", text, re.MULTILINE) if language == "console" else ():
            ran = command(*shlex.split(line, comments=True))
            assert ran.status == 0, f"{line}: {ran.err}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_list_of_components_is_current(command):
    expected = command("parts", "--markdown").out
    assert (ROOT / "docs/components.md").read_text(encoding="utf-8") == expected, "run: make docs"


def test_every_function_and_command_is_listed(command):
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    commands = re.findall(r"^  (\S+)", command("--help").out.partition("Commands:")[2], re.MULTILINE)
    assert "evaluate" in commands
    names = [*(f"hg.{name}" for name in hg.__all__), *commands]
    assert [name for name in names if f"`{name}`" not in page] == []
