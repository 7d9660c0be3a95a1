"""Studies that need simulation."""
