"""Studies of many designs at once. Nothing here knows any particular kind of design."""
