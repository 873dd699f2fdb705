"""The part of the studio that needs Manim. It is imported only when something must be drawn."""

import configparser
from unittest.mock import patch

# Manim reads the user's manim.cfg files as it is imported, and bakes their values into its defaults.
with patch.object(configparser.ConfigParser, "read", return_value=[]):
    import manim  # noqa: F401
