"""Refits (p. 72), modules (p. 44) and breakaway hulls (p. 12)."""

import pytest
from drawing_board import design, entry, figures, messages, sheet, used

import hgtools as hg

TURRET = entry("double turret", weapons=["pulse laser"])
OLD = design(
    1000,
    12,
    thrust=4,
    jump=2,
    armour={"points": 2},
    power_plant={"power": 900},
    computer={"model": "computer/15"},
    weapons=[TURRET | {"count": 2}],
    systems=[entry("workshop", count=2), entry("launch tube", capacity=10)],
    quarters={"staterooms": 10, "common_tons": 10},
)
MAJOR, MINOR = 0.25, 0.1


def changed(**by_path):
    return OLD.replace({path.replace("__", "."): value for path, value in by_path.items()}, resize=False)


@pytest.mark.parametrize(
    ("new", "cost_mcr", "time_share", "starport"),
    [
        pytest.param(changed(thrust=2), 1.5 * 40, MAJOR, "B", id="smaller-drive"),
        pytest.param(changed(m_drive=None), 0.5 * 80, MAJOR, "B", id="drive-out"),
        pytest.param(changed(jump=1), 1.5 * 45 + 0.1, MAJOR, "A", id="smaller-jump-drive-and-its-program"),
        pytest.param(
            changed(tl=15, power_plant__type="fusion TL15", armour__type="crystaliron"),
            1.5 * 90,
            MAJOR,
            "B",
            id="newer-plant",
        ),
        pytest.param(OLD.remove("launch tube"), 0.5 * 50, MAJOR, "B", id="launch-tube-out"),
        pytest.param(OLD.add("medical bay"), 1.1 * 2, MINOR, "B", id="system-in"),
        pytest.param(OLD.remove("workshop"), 0.1 * 1.8, MINOR, "B", id="system-out"),
        pytest.param(changed(staterooms=13), 1.1 * 1.5, MINOR, "B", id="more-staterooms"),
        pytest.param(changed(staterooms=7), 0.1 * 1.5, MINOR, "B", id="fewer-staterooms"),
        pytest.param(
            changed(quarters__common_tons=OLD.spec.quarters.common_tons + 3), 1.1 * 0.3, MINOR, "B", id="common-areas"
        ),
        pytest.param(changed(sensors="improved"), 1.1 * 4.3, MINOR, "B", id="better-sensors"),
        pytest.param(changed(computer="computer/20"), 1.1 * 5, MINOR, "B", id="better-computer"),
        pytest.param(
            changed(weapons__0__weapons=["pulse laser", "sandcaster"]),
            1.1 * 0.5,
            MINOR,
            "B",
            id="weapon-into-each-turret",
        ),
        pytest.param(changed(weapons__0__weapons=["beam laser"]), 1.1 * 1, MINOR, "B", id="weapon-swapped"),
        pytest.param(changed(weapons__0__item="triple turret"), 1.1 * 2, MINOR, "B", id="larger-turrets"),
        pytest.param(changed(weapons__0__count=1), 0.1 * 1.5, MINOR, "B", id="turret-out"),
        pytest.param(changed(weapons__0__hardened=True), 1.1 * 4.5, MINOR, "B", id="turrets-hardened"),
        pytest.param(OLD.add("improved stealth"), 1.1 * 100, MINOR, "B", id="coating"),
        pytest.param(OLD.add("radiation shielding"), 1.1 * 25, MINOR, "B", id="shielding"),
        pytest.param(changed(thrust=2).add("medical bay"), 60 + 2.2, MAJOR, "B", id="jobs-run-together"),
        pytest.param(OLD.add("air/raft"), 0.25 + 1.1 * 1.25, MINOR, "B", id="vehicle-and-berth"),
        pytest.param(OLD.add("standard missile", count=24), 0.5, 0, None, id="ammunition"),
        pytest.param(OLD.add("evade/1"), 1, 0, None, id="software"),
        pytest.param(OLD, 0, 0, None, id="nothing"),
    ],
)
def test_a_refits_cost_time_and_starport(new, cost_mcr, time_share, starport):
    refit = hg.refit(OLD, new)
    assert (refit.problems, refit.starport) == ((), starport)
    assert refit.cost_mcr == pytest.approx(cost_mcr)
    assert refit.days == pytest.approx(new.sheet().construction_days * time_share, abs=1e-6)


@pytest.mark.parametrize(
    ("new", "words"),
    [
        (changed(thrust=5), "can't enlarge the manoeuvre drive: it would grow by 10 tons"),
        (changed(power=915), "can't enlarge the power plant: it would grow by 1 ton"),
        (OLD.add("recovery deck", capacity=10), "can't enlarge the recovery deck"),
        (changed(armour=3), "Crystaliron, 2 points would become Crystaliron, 3 points"),
        (changed(configuration="sphere"), "1,000 tons, standard would become 1,000 tons, sphere"),
        (OLD.add("reinforced"), "nothing would become Reinforced"),
        (changed(kind="station"), "a ship can't become a station"),
        (OLD.add("supplies", tons=1000), "the refitted ship breaks a rule"),
    ],
)
def test_a_refit_that_the_rules_forbid(new, words):
    refit = hg.refit(OLD, new)
    assert not refit.allowed
    assert words in repr(refit)


def test_a_refit_lists_what_changes():
    refit = hg.refit(
        "scout courier",
        hg.load("scout courier").replace({"weapons.0.weapons": ["pulse laser"]}, resize=False).remove("workshop"),
    )
    assert refit.changes.to_numpy().tolist() == [
        ["Weapons", "minor", "", "Pulse laser", 0, 1.1],
        ["Systems", "minor", "Workshop", "", -6, 0.09],
    ]
    assert (refit.yard_tons, refit.yard_tl) == (100, 12)


@pytest.mark.parametrize("name", hg.library().query("kind == 'module' and tons == 30 and valid").name)
def test_a_book_module_fits_the_cutter(name):
    cutter, module = hg.load("modular cutter").sheet(), hg.load(name).sheet()
    whole = hg.fit_module("modular cutter", name).sheet()
    assert whole.cargo_tons == pytest.approx(cutter.cargo_tons + module.cargo_tons)
    # A fitted module's hull is priced in its carrier's configuration: 30 t x MCr0.025 x 1.2.
    assert whole.total_mcr == pytest.approx(
        cutter.total_mcr + module.total_mcr - module.entries[0].amounts["mcr"] + 0.9
    )
    assert whole.hull_points == cutter.hull_points


def test_modules_share_their_carriers_space_hardpoints_and_plant():
    carrier = design(200, hull={"modular_tons": 100}, weapons=["single turret"])
    pod = design(50, kind="module", weapons=[entry("single turret", weapons=["beam laser"])], systems=["medical bay"])
    one = hg.fit_module(carrier, pod)
    assert (one.sheet().problems, one.sheet().power_needed, one.sheet().crew_roles["gunner"]) == ([], 40 + 1 + 5 + 1, 1)
    assert used(one.sheet(), item="modular hull") == figures(50, 5)
    two = hg.fit_module(one, pod)
    assert two.sheet().problem == "too many hardpoints"
    assert "hull.modular_tons needs 50 more" in messages(hg.fit_module(two, pod).sheet())[0]


@pytest.mark.parametrize(
    ("carrier", "module", "words"),
    [
        ("modular cutter", "launch", 'not a design of kind "module"'),
        ("launch", "gunship module", "no modular space"),
        ("modular cutter", design(30, kind="module", systems=[entry("supplies", tons=31)]), "needs 1 more ton"),
        ("modular cutter", design(30, kind="module", hull={"options": ["light"]}), 'remove "Light"'),
    ],
)
def test_a_module_that_cannot_be_fitted(carrier, module, words):
    with pytest.raises(hg.InputError, match=words):
        hg.fit_module(carrier, module)


def parted(section, tl=15, **keys):
    return sheet(1000, tl, hull={"options": ["breakaway"]}, sections=[{"name": "Pod", "tons": 400} | section], **keys)


def test_the_books_breakaway_ship():
    # Its 86 tons of drive are those of Thrust 8 on 1,075 tons.
    ship = parted({"m_drive_tons": 20}, m_drive={"thrust": 8, "rated_tons": 1075})
    assert (used(ship, "M-Drive")[0], ship.effective_thrust, ship.valid) == (86, 8, True)
    assert [(each["tons"], each["thrust"], each["hull_points"]) for each in ship.sections] == [
        (600, 9, 240),
        (400, 5, 160),
    ]
    assert used(ship, "Bridge", "pod") == figures(20, 2)


@pytest.mark.parametrize(("power", "thrust"), [(240, 5), (239, 4), (40, 0)])
def test_a_section_flies_no_faster_than_its_power_allows(power, thrust):
    assert parted({"m_drive_tons": 20, "power": power}, thrust=8).sections[1]["thrust"] == thrust


def test_only_the_section_with_the_jump_drive_jumps():
    assert [each["jump"] for each in parted({"j_drive_tons": 55}, jump=2).sections] == [0, 2]


def test_each_section_is_armoured_as_a_hull_of_its_own():
    ship = parted({"tons": 20, "armour": 6}, 12, armour={"points": 2})
    assert used(ship, "Armour")[0] == pytest.approx(980 * 0.0125 * 2 + 20 * 0.0125 * 6 * 3)
    assert [each["protection"] for each in ship.sections] == [2, 6]
