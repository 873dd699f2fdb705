"""Views of any model on its examples: classes, chances, boundaries, and what is read off them."""

from gdclips.stage.learning.examples import Plane
from gdclips.stage.learning.field import Field, Mistakes
from gdclips.stage.learning.progress import LongChart, Readout, Trace

__all__ = ["Field", "LongChart", "Mistakes", "Plane", "Readout", "Trace"]
