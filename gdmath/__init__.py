"""Gradient descent, computed and checked. No Manim, no files, no printing.

>>> run = descend(Formula("w^2"), Plain(alpha=0.9), start=2, steps=12)
>>> run.outcome.value
'overshoots'
"""

from gdmath.data import Dataset, synthetic_houses, two_houses
from gdmath.descent import Trajectory, descend
from gdmath.downhill import minimum_below
from gdmath.fitting import fit
from gdmath.forecast import steps_to_arrive, tipping_point
from gdmath.formula import Formula
from gdmath.losses import HalfSquare, LogLoss
from gdmath.models import Linear, Network, Polynomial
from gdmath.objective import Function, Objective, ProblemError
from gdmath.optimizers import AdaGrad, Adam, MiniBatch, Momentum, Nesterov, Optimizer, Plain, RMSProp, Sequential
from gdmath.outcomes import Detail, Outcome
from gdmath.regression import SquaredError
from gdmath.terrain import stability_limit
from gdmath.training import TrainingCost
from gdmath.verify import VerificationError, verify

__all__ = [
    "AdaGrad",
    "Adam",
    "Dataset",
    "Detail",
    "Formula",
    "Function",
    "HalfSquare",
    "Linear",
    "LogLoss",
    "MiniBatch",
    "Momentum",
    "Nesterov",
    "Network",
    "Objective",
    "Optimizer",
    "Outcome",
    "Plain",
    "Polynomial",
    "ProblemError",
    "RMSProp",
    "Sequential",
    "SquaredError",
    "TrainingCost",
    "Trajectory",
    "VerificationError",
    "descend",
    "fit",
    "minimum_below",
    "stability_limit",
    "steps_to_arrive",
    "synthetic_houses",
    "tipping_point",
    "two_houses",
    "verify",
]
