"""Deck plans (p. 100): from a ship's sheet to rooms, doors and lifts on a grid."""
