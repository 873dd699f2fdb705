"""The part of the studio that needs Manim. It is imported only when something must be drawn."""

from gdclips.studio.importing import import_manim

import_manim()
