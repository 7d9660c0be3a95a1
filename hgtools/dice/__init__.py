"""Dice: exact distributions, checks, and seeded rolls for many trials at once."""
