"""Views of the data, and of cost against step."""

from gdclips.stage.charts.history import CostChart, CostLine, cost_span
from gdclips.stage.charts.line import CostValue, Equation, FittedLine, KeepInView
from gdclips.stage.charts.readings import Prediction, Rate
from gdclips.stage.charts.scatter import Glow, Scatter, note_on_scaling, regression_of

__all__ = [
    "CostChart",
    "CostLine",
    "CostValue",
    "Equation",
    "FittedLine",
    "Glow",
    "KeepInView",
    "Prediction",
    "Rate",
    "Scatter",
    "cost_span",
    "note_on_scaling",
    "regression_of",
]
