"""A finished clip for other programs: editors and browsers."""
