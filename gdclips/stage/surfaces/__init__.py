"""Views of a cost in two parameters."""

from gdclips.stage.surfaces.cameras import PullBack, around, including
from gdclips.stage.surfaces.contours import ContourMap, OpenMap
from gdclips.stage.surfaces.handle import Handle, ring_through
from gdclips.stage.surfaces.region import Region
from gdclips.stage.surfaces.surface import Surface
from gdclips.stage.surfaces.track import Track

__all__ = [
    "ContourMap",
    "Handle",
    "OpenMap",
    "PullBack",
    "Region",
    "Surface",
    "Track",
    "around",
    "including",
    "ring_through",
]
