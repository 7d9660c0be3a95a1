"""Short ways to build a design and read its sheet."""

import pytest

import hgtools as hg


def design(tons=200, tl=15, *, hull=None, thrust=None, jump=None, **keys):
    drives = {} if thrust is None else {"m_drive": {"thrust": thrust}}
    drives |= {} if jump is None else {"j_drive": {"jump": jump}}
    return hg.load({"name": "Test", "tl": tl, "hull": {"tons": tons, **(hull or {})}, **drives, **keys})


def sheet(*size, **keys):
    return design(*size, **keys).sheet()


def entry(item, **keys):
    return {"item": item, **keys}


def used(ship, section=None, item=""):
    """Return the tons, MCr and Power of the lines in a section, or with some words in them, or both."""
    lines = [line for line in ship.entries if section in (None, line.section) and item.lower() in line.item.lower()]
    assert lines, f"no line for {section} {item}"
    return tuple(sum(line.amounts.get(what, 0) for line in lines) for what in ("tons", "mcr", "power"))


def figures(tons=0, mcr=0, power=0):
    return pytest.approx((tons, mcr, power), abs=2e-6, rel=0)


def messages(ship, severity="error"):
    return [problem.message for problem in ship.problems if problem.severity == severity]


def under_switch(folder, name, setting):
    (folder / "switches.csv").write_text(f"name,setting\n{name},{setting}\n")
    return hg.read_rules(folder)
