"""Showing results: sheets, charts and widgets."""
