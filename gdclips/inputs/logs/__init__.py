"""The log of a training run, in the forms that people have it."""
