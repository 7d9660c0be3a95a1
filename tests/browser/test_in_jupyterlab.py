"""The widgets as a user meets them: in JupyterLab, with a mouse and a keyboard."""

import re
import tomllib

import pytest
from playwright.sync_api import expect

import hgtools as hg

HOSTILE = "<script>$x$ <img src=x>"


def centre(element):
    element.scroll_into_view_if_needed()
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def enter(box, text):
    box.fill(text)
    box.press("Enter")


def downloaded(page, ask):
    with page.expect_download() as download:
        ask()
    return download.value.path().read_bytes()


def test_the_first_notebook_opens_and_its_explorer_works(lab):
    page = lab.run()
    expect(page.locator(".hg-sheet").first).to_contain_text("Patrol Corvette")
    explorer = page.locator(".hg-widget").first
    expect(explorer.locator(".gtitle-subtitle")).to_contain_text("of 625 designs")
    expect(page.locator(".jp-CodeCell").last.locator(".hg-sheet")).to_be_attached()

    handle = explorer.locator(".hg-dial", has_text="Jump").locator(".noUi-handle-upper")
    handle.hover()
    page.mouse.down()
    page.mouse.move(*centre(explorer.locator(".hg-dial", has_text="Jump").locator(".noUi-handle-lower")), steps=3)
    page.mouse.up()
    expect(explorer.locator(".gtitle-subtitle")).to_contain_text("of 125 designs")
    expect(explorer.locator(".hg-code")).to_contain_text("jump=range(1, 2)")
    expect(explorer.locator(".legendtext")).to_have_text(["1", "Pareto front"])

    page.mouse.move(*centre(explorer.locator(".scatterlayer .point").last), steps=3)
    expect(explorer.locator(".hovertext")).to_contain_text("Thrust: 6")
    page.mouse.down()
    page.mouse.up()
    expect(explorer.locator(".hg-sheet")).to_contain_text("Thrust 6")
    explorer.get_by_role("button", name="Pin to compare").click()
    expect(explorer.locator(".hg-comparison")).to_contain_text("Total cost")
    explorer.get_by_role("button", name="Open in the designer").click()
    expect(explorer.locator(".hg-results")).to_contain_text("Thrust 6")
    page.close()


@pytest.fixture(scope="module")
def workbench(lab):
    page = lab.run_notebook("10-workbench.ipynb")
    expect(page.locator(".hg-log")).to_contain_text("trial 0")
    yield page
    page.close()


def test_a_ship_is_designed_saved_and_downloaded(workbench, lab):
    designer = workbench.locator(".hg-widget").first
    designer.get_by_label("Library").select_option("Patrol Corvette")
    expect(designer.locator(".hg-code")).to_contain_text('hg.load("Patrol Corvette")')
    enter(designer.get_by_label("Name", exact=True), HOSTILE)
    expect(designer.locator(".hg-sheet h3")).to_have_text(HOSTILE)
    expect(designer.locator("script, img, mjx-container")).to_have_count(0)

    designer.get_by_role("button", name="M-Drive").click()
    thrust = designer.get_by_label("Thrust", exact=True)
    enter(thrust, "-1")
    expect(designer.get_by_role("alert")).to_contain_text("must be at least 0")
    enter(thrust, "6")
    expect(designer.locator(".hg-over")).to_contain_text("355 of 300")
    expect(thrust).to_be_focused()
    designer.locator(".hg-problem summary").click()
    expect(designer.locator(".hg-problem pre")).to_be_visible()

    designer.get_by_role("button", name="Systems").click()
    cells = workbench.locator(".jp-Cell").count()
    designer.get_by_label("Add to Systems").press("b")  # To JupyterLab, this means "add a cell".
    expect(designer.locator(".hg-entry")).to_have_count(3)
    assert workbench.locator(".jp-Cell").count() == cells
    designer.get_by_role("button", name="Undo").click()
    expect(designer.locator(".hg-entry")).to_have_count(2)
    designer.get_by_label("Add to Systems").select_option("workshop")
    expect(designer.locator(".hg-sheet")).to_contain_text("Workshop")
    designer.get_by_role("button", name="Undo").click()
    expect(designer.locator(".hg-sheet")).not_to_contain_text("Workshop")

    designer.get_by_label("File name").fill("mine")
    designer.get_by_role("button", name="Save").click()
    expect(designer.get_by_role("status")).to_contain_text("mine.toml")
    expected = hg.load("patrol corvette").replace(name=HOSTILE, thrust=6, resize=False)
    assert hg.load(lab.folder / "mine.toml") == expected
    file = downloaded(workbench, lambda: designer.get_by_label("Download").select_option("design"))
    assert hg.load(tomllib.loads(file.decode())) == expected


def test_an_uploaded_ship_is_fought_and_its_chart_kept(workbench, tmp_path):
    designer, battle = workbench.locator(".hg-widget").first, workbench.locator(".hg-widget").last
    file = hg.load("patrol corvette").replace(name="$x$ <b>").save(tmp_path / "upload.toml")
    designer.locator("[type=file]").set_input_files(file)
    expect(battle.locator(".hg-entrant").first).to_contain_text("$x$ <b>")
    enter(battle.get_by_label("Trials"), "50")
    battle.get_by_label("Range").select_option("short")
    battle.get_by_role("button", name="Fight").click()
    expect(battle.locator(".gtitle-subtitle")).to_have_text(re.compile(r"\$x\$ <b> against .*: 50 trials"))
    share = hg.battle(file, "gazelle", trials=50, seed=1, range="short").summary().loc["a", "share"]
    expect(battle.locator(".hg-odds strong").first).to_have_text(f"{share:.1%}")
    battle.get_by_role("button", name="Survival").click()
    expect(battle.locator(".gtitle")).to_have_text("Still in the fight")
    assert downloaded(workbench, battle.get_by_role("button", name="Download picture").click).startswith(b"\x89PNG")
