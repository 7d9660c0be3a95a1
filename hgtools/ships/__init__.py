"""The High Guard design system: its model, and a module for each step of the design sequence."""
