"""A whole course from one file."""
