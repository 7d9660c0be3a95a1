"""Fire and damage diagrams, for any kind of design that can describe its anatomy."""
