"""Views of a cost in one parameter."""

from gdclips.stage.curves.ball import Ball, Tangent
from gdclips.stage.curves.cameras import Chase
from gdclips.stage.curves.curve import CurvePlot
from gdclips.stage.curves.descent import Descent
from gdclips.stage.curves.open_curve import OpenCurve
from gdclips.stage.curves.probe import Probe
from gdclips.stage.curves.step_list import StepList
from gdclips.stage.curves.valleys import Valleys
from gdclips.stage.curves.walk import DESK, NOTES, PLOT, Walk

__all__ = [
    "DESK",
    "NOTES",
    "PLOT",
    "Ball",
    "Chase",
    "CurvePlot",
    "Descent",
    "OpenCurve",
    "Probe",
    "StepList",
    "Tangent",
    "Valleys",
    "Walk",
]
