"""High Guard's Fleet Battles chapter: fleet sheets, and the engine that fights them."""
