"""Views of a cost in two parameters."""

from gdclips.stage.surfaces.contours import ContourMap
from gdclips.stage.surfaces.fan import Fan
from gdclips.stage.surfaces.network import Network
from gdclips.stage.surfaces.race import Race
from gdclips.stage.surfaces.region import Region
from gdclips.stage.surfaces.surface import Surface
from gdclips.stage.surfaces.track import Track

__all__ = ["ContourMap", "Fan", "Network", "Race", "Region", "Surface", "Track"]
