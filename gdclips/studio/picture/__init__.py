"""The part of the studio that needs Manim. It is imported only when something must be drawn."""

import configparser
import gc
import logging
from unittest.mock import patch

# Manim's import makes many lasting objects, and searching them for cycles again and again is wasted time.
gc.set_threshold(100_000)

with (
    # Manim reads the user's manim.cfg files as it is imported, and bakes their values into its defaults.
    patch.object(configparser.ConfigParser, "read", return_value=[]),
    # Unless it finds a handler, it sends every library's log to stdout, which is for results.
    patch.object(logging.root, "handlers", [logging.NullHandler()]),
):
    import manim  # noqa: F401
gc.freeze()
