"""`make bench`. The method and the current figures are in docs/speed.md."""
