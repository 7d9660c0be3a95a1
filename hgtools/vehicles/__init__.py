"""The Vehicle SRD's design systems: vehicles and battle dress."""
