"""Where beats are skipped, the last picture before them fades into the first one after."""

from collections.abc import Sequence

from manim import Mobject

from gdclips.narration.timing import Beat
from gdclips.stage.painting import Painting
from gdclips.stage.shapes import set_presence
from gdclips.stage.values import ease
from gdclips.studio.picture.overlays import logo
from gdclips.studio.picture.painter import Painter
from gdclips.studio.request import Request


class Dissolve:
    def __init__(self, request: Request, stage: Sequence[Mobject]) -> None:
        """From the stage as it now is."""
        painter = Painter(request.size, request.background)
        painter.paint([*stage, *logo(request)])
        self._picture = Painting().cover(request.layout.whole, lambda width, height: painter.pixels).set_z_index(90)

    def over(self, stage: Sequence[Mobject], beat: Beat, frame: int) -> list[Mobject]:
        set_presence(self._picture, 1 - ease((frame + 1 - beat.frames.start) / (beat.dissolve + 1)))
        return [*stage, self._picture]
