"""The update rule in symbols, in numbers and in code."""

from gdclips.stage.formulas.rule import Tally, UpdateRule
from gdclips.stage.formulas.top_rows import Header

__all__ = ["Header", "Tally", "UpdateRule"]
