"""The result columns that say how well a ship fights."""

from hgtools.combat.ratings import Attack, Defence, rounds_of_fire
from hgtools.ledger.arrays import product, tidy
from hgtools.ledger.kind import Column

COLUMNS = {
    "firepower": Column("Firepower (damage a round)", lambda ship, _: tidy(Attack(ship).damage)),
    "gun_damage": Column("Gun damage a round", lambda ship, _: tidy(Attack(ship).gun_damage)),
    "missile_damage": Column("Missile damage a round", lambda ship, _: tidy(Attack(ship).missile_damage)),
    "salvo_size": Column("Missiles and torpedoes a salvo", lambda ship, _: Attack(ship).salvo_size, "whole"),
    "toughness": Column("Toughness (rounds under fire)", lambda ship, _: tidy(Defence(ship).rounds_lasted)),
    "damage_taken": Column("Damage taken a round", lambda ship, _: tidy(Defence(ship).damage_taken), better="less"),
    "missile_defence": Column("Missiles stopped a salvo", lambda ship, _: tidy(Defence(ship).missile_defence)),
    "fighting_strength": Column(
        "Fighting strength (damage dealt before it dies)",
        lambda ship, figure: tidy(product(figure("firepower"), rounds_of_fire(ship, figure("toughness")))),
    ),
}
SHORT_NAMES = {
    name: f"engagement.{name}"
    for name in ("range", "target", "target_tons", "target_armour", "target_tl", "target_thrust")
}
