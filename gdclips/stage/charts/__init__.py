"""Views of the data, and of cost against step."""

from gdclips.stage.charts.history import CostChart, CostLine, KeepUp, cost_span
from gdclips.stage.charts.line import CostValue, Equation, FittedLine, KeepInView
from gdclips.stage.charts.readings import Prediction, Rate, column_names
from gdclips.stage.charts.scatter import Glow, Scatter, note_on_scaling, regression_of

__all__ = [
    "CostChart",
    "CostLine",
    "CostValue",
    "Equation",
    "FittedLine",
    "Glow",
    "KeepInView",
    "KeepUp",
    "Prediction",
    "Rate",
    "Scatter",
    "column_names",
    "cost_span",
    "note_on_scaling",
    "regression_of",
]
