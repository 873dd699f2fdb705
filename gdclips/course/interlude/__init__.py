"""A lesson of its own kind, which has no runs: what a joined lecture shows before, between and after its clips."""
