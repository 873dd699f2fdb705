"""Gradient descent, computed and checked. No Manim, no files, no printing.

>>> run = descend(Formula("w^2"), Plain(alpha=0.9), start=2, steps=12)
>>> run.outcome.value
'overshoots'
"""

from gdmath.data import Dataset, synthetic_houses, two_houses
from gdmath.descent.optimizers import (
    AdaGrad,
    Adam,
    MiniBatch,
    Momentum,
    Nesterov,
    Optimizer,
    Plain,
    RMSProp,
    Sequential,
)
from gdmath.descent.trajectory import Trajectory, descend
from gdmath.formulas.formula import Formula
from gdmath.judging.curvature import stability_limit
from gdmath.judging.forecast import steps_to_arrive, tipping_point
from gdmath.judging.gradient_flow import minimum_below
from gdmath.judging.outcomes import Detail, Outcome
from gdmath.models.architectures import Linear, LinearPerClass, Network, Polynomial
from gdmath.models.losses import HalfSquare, LogLoss, SoftmaxLoss
from gdmath.models.regression import SquaredError
from gdmath.models.training import TrainingCost
from gdmath.objective import Function, Objective, ProblemError
from gdmath.studies.fitting import fit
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
    "LinearPerClass",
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
    "SoftmaxLoss",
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
