"""The update rule in symbols, in numbers and in code."""

from gdclips.stage.formulas.arithmetic import Arithmetic
from gdclips.stage.formulas.definition import Definition
from gdclips.stage.formulas.listing import Listing, Log
from gdclips.stage.formulas.optimizer_rule import OptimizerRule
from gdclips.stage.formulas.recipe import Recipe
from gdclips.stage.formulas.rule import INLINE_RULE, PairRule, Tally, UpdateRule, general_rule, partial_rule
from gdclips.stage.formulas.table import Table

__all__ = [
    "INLINE_RULE",
    "Arithmetic",
    "Definition",
    "Listing",
    "Log",
    "OptimizerRule",
    "PairRule",
    "Recipe",
    "Table",
    "Tally",
    "UpdateRule",
    "general_rule",
    "partial_rule",
]
