"""The Alternity Warships design system."""
