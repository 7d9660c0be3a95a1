"""Fleet sheets against the book's Pantheress and against arithmetic."""

import json

import pytest
from fleet_yard import many, ship, turrets

import hgtools as hg

SHIPS = hg.library().query("kind == 'ship'")["name"].tolist()


def test_the_pantheress_is_as_printed():
    card = hg.fleet_sheet("tigress", crew_skill=1)
    assert (card.thrust, card.jump, card.auto_repair, card.hull, card.armour) == (6, 4, 2, 366_666, 5)
    assert (card.offence, card.missile_offence, card.defence) == (6, 5, 6)
    assert card.thresholds == (36_667, 73_334, 110_000, 146_667, 183_333, 220_000, 256_667, 293_333, 330_000)
    assert (card.point_defence, card.laser_defence, card.repulsors) == (600, 300, 220)
    assert (card.meson_screens, card.nuclear_dampers, card.sandcasters) == (315, 405, 300)
    assert (card.fighters, card.deployment) == (300, 30)
    turret_guns = {each.name: (each.count, each.damage, each.multiple) for each in card.weapons[1:]}
    assert turret_guns == {"beam laser": (300, 1, 1), "fusion gun": (200, 4, 1), "particle beam": (100, 4, 1)}


def test_the_pantheress_differs_from_print_only_where_her_design_does():
    card = hg.fleet_sheet("tigress")
    assert card.traits == ("Antirad",)
    assert (card.weapons[0].damage, card.weapons[0].multiple) == (6, 11_000)
    assert card.missiles == {"standard missile": 4_800 + 360}
    assert (card.electronic_warfare, card.salvo_defence) == (22 * (1 + 3), 1_208)


def test_a_salvo_is_shared_among_the_warheads_aboard():
    loaded = hg.Combatant("tigress", ammunition={"standard missile": 48_000, "nuclear missile": 3_600})
    assert hg.fleet_sheet(loaded).missiles == {"standard missile": 4_800, "nuclear missile": 360}


@pytest.mark.parametrize(("skill", "half"), [(0, 0), (1, 1), (2, 1), (3, 2), (4, 2)])
def test_crew_skill(skill, half):
    card = hg.fleet_sheet("tigress", skill)
    assert (card.offence, card.missile_offence, card.defence) == (half + 5, 5, half + 5)
    assert (card.laser_defence, card.meson_screens) == (100 * (skill + 2), (skill + 3.5) * 70)


def test_squadrons():
    card = hg.fleet_sheet("heavy fighter", count=10)
    assert (card.hull, card.armour, card.offence, card.defence, card.thresholds) == (220, 5, 7, 5, ())
    assert hg.fleet_sheet("heavy fighter", 3, count=10).offence == 3 + 4 + 2
    assert hg.fleet_sheet("12 x light fighter").armour == 1
    mixed = hg.fleet_sheet([("heavy fighter", 6), ("light fighter", 4)])
    assert (mixed.craft, mixed.thrust, mixed.armour, mixed.hull) == (10, 6, 1, 6 * 22 + 4 * 4)


def test_armour_traits_and_software():
    assert hg.fleet_sheet("atlantic").armour == 8
    assert [hg.fleet_sheet(ship(armour=points)).armour for points in (0, 1, 7, 8)] == [0, 1, 2, 3]
    card = hg.fleet_sheet(ship(options=["reflec"], software=["point defence/1", "fire control/2", "launch solution/3"]))
    assert (card.traits, card.offence, card.missile_offence) == (("Fleet Defence", "Reflec"), 1 + 3, 3)
    hardened = ship(turrets("beam laser", hardened=True), m_drive={"thrust": 1, "hardened": True})
    assert "Hardened" in hg.fleet_sheet(hardened).traits
    assert "Hardened" not in hg.fleet_sheet(ship(turrets("beam laser", hardened=True))).traits


def test_what_has_no_fleet_figures_is_named():
    odd = ship(many("small tachyon cannon bay"), many("small mass driver bay"), many("energy shield"))
    notes = " ".join(hg.fleet_sheet(odd).not_modelled)
    assert all(name in notes for name in ("tachyon", "mass driver", "energy shield"))
    assert "tachyon" in str(hg.fleet_battle(odd, "gazelle", trials=1, allow_invalid=True))


@pytest.mark.parametrize("name", SHIPS)
def test_every_library_ship_has_a_sheet_and_fights(name):
    card, design = hg.fleet_sheet(name), hg.load(name).sheet()
    assert (card.hull, card.armour) == (design.hull_points, -(-design.protection * 2 // 7))
    assert f"{card.hull:,}" in repr(card)
    assert json.loads(json.dumps(card.to_dict()))["defence"] == card.defence
    result = hg.fleet_battle((name, 2), [("gazelle", 2), "midu agashaam"], trials=5, seed=1, max_rounds=12)
    fates = result.losses[["destroyed", "disabled", "captured", "escaped", "unbeaten"]].sum(axis=1)
    assert fates.tolist() == pytest.approx(result.losses["count"].tolist())
    assert result.trials["a_hull"].between(0, 2 * card.hull).all()


def test_a_name_stays_text():
    card = hg.fleet_sheet(hg.Combatant("gazelle", name="<script>x</script>\x1b[2J"))
    assert "<script>" not in card.to_html()
    assert "\x1b" not in repr(card)


def test_only_small_craft_make_a_squadron():
    with pytest.raises(hg.InputError, match="only small craft"):
        hg.fleet_sheet("gazelle", count=3)
