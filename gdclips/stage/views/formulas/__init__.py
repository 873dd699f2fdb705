"""The update rule in symbols, in numbers and in code."""

from gdclips.stage.views.formulas.top_rows import Header

__all__ = ["Header"]
