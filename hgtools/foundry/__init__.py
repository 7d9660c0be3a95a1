"""Spacecraft actors of Foundry VTT's `mgt2e` system."""
