"""Views of the data, and of cost against step."""

from gdclips.stage.charts.history import CostChart, CostLine, cost_span
from gdclips.stage.charts.line import Equation, FittedLine, KeepInView, Prediction
from gdclips.stage.charts.scatter import Batch, Scatter, data_notes, regression_of

__all__ = [
    "Batch",
    "CostChart",
    "CostLine",
    "Equation",
    "FittedLine",
    "KeepInView",
    "Prediction",
    "Scatter",
    "cost_span",
    "data_notes",
    "regression_of",
]
