"""The notebooks that `hgtools lab` copies."""
