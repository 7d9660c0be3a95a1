"""Space combat."""
