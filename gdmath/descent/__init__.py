"""The update rules, the one loop that applies them, and the run that results."""
