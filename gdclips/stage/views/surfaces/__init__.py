"""Views of a cost in two parameters."""

from gdclips.stage.surfaces.region import Region
from gdclips.stage.views.surfaces.cameras import PullBack, around, including
from gdclips.stage.views.surfaces.contours import OpenMap
from gdclips.stage.views.surfaces.handle import Handle, ring_through
from gdclips.stage.views.surfaces.surface import Surface
from gdclips.stage.views.surfaces.track import Track

__all__ = [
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
