"""Views of any model on its examples: classes, chances, boundaries, and what is read off them."""

from gdclips.stage.views.learning.examples import Plane
from gdclips.stage.views.learning.field import Field, Mistakes
from gdclips.stage.views.learning.progress import LongChart, Readout, Trace

__all__ = ["Field", "LongChart", "Mistakes", "Plane", "Readout", "Trace"]
