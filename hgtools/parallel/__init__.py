"""Cutting work into slabs, and running them with progress."""
