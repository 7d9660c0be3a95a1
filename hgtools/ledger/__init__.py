"""What every design system shares: designs, lines of resources, problems, working and sheets."""
