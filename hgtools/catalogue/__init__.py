"""The books' tables: reading them, and matching names to their rows."""
