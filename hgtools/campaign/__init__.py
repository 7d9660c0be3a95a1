"""Running a ship: what it costs, what it earns and how long it takes."""
