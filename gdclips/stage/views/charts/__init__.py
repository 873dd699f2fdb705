"""Views of the data, and of cost against step."""

from gdclips.stage.views.charts.history import CostChart, CostLine, cost_span
from gdclips.stage.views.charts.line import CostValue, Equation, FittedLine, KeepInView
from gdclips.stage.views.charts.scatter import Glow, Scatter, note_on_scaling, regression_of

__all__ = [
    "CostChart",
    "CostLine",
    "CostValue",
    "Equation",
    "FittedLine",
    "Glow",
    "KeepInView",
    "Scatter",
    "cost_span",
    "note_on_scaling",
    "regression_of",
]
