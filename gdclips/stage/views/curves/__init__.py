"""Views of a cost in one parameter."""

from gdclips.stage.views.curves.ball import Ball, Tangent
from gdclips.stage.views.curves.cameras import Chase
from gdclips.stage.views.curves.descent import Descent
from gdclips.stage.views.curves.open_curve import OpenCurve
from gdclips.stage.views.curves.probe import Probe
from gdclips.stage.views.curves.step_list import StepList
from gdclips.stage.views.curves.valleys import Valleys

__all__ = [
    "Ball",
    "Chase",
    "Descent",
    "OpenCurve",
    "Probe",
    "StepList",
    "Tangent",
    "Valleys",
]
