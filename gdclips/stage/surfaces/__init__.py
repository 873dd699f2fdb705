"""A cost in two parameters. A surface and its map are one ground under two cameras."""

from gdclips.stage.surfaces.camera import SurfaceView
from gdclips.stage.surfaces.region import Region
from gdclips.stage.surfaces.surface import ContourMap, Surface

__all__ = ["ContourMap", "Region", "Surface", "SurfaceView"]
