"""Exact distributions of dice, and seeded rolls of many at once."""
