"""What became of a run, and what the cost is like where it went."""
