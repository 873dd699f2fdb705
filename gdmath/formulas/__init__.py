"""A cost that is typed as text, from its spelling to its exact derivatives."""
