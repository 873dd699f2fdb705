"""Each optimizer's formula as gdmath runs it, with its own constants. It is written for w, and b has the same."""

from gdclips.narration.numbers import brief, exact
from gdclips.stage.views.formulas.signed_sum import in_typst
from gdmath import Trajectory

_G = "[slope: g]"
_VELOCITY = "v <- {beta1} thin v + {beta1_rest} thin " + _G
_MEMORY = {
    "plain": [_G + " = [slope: partial J slash partial w]"],
    "momentum": ["v <- {beta} thin v + " + _G],
    "nesterov": ["v <- {beta} thin v + " + _G],
    "adagrad": ["s <- s + " + _G + "^2"],
    "rmsprop": ["s <- {beta} thin s + {beta_rest} thin " + _G + "^2"],
    "adam": [_VELOCITY, "s <- {beta2} thin s + {beta2_rest} thin " + _G + "^2"],
}
_DIRECTION = {
    "plain": _G,
    "momentum": "v",
    "nesterov": "(" + _G + " + {beta} thin v)",
    "adagrad": _G + " slash (sqrt(s) + epsilon)",
    "rmsprop": _G + " slash (sqrt(s) + epsilon)",
    "adam": "hat(v) slash (sqrt(hat(s)) + epsilon)",
}


_SYMBOLS = {"alpha": "α", "beta": "β", "beta1": "β₁", "beta2": "β₂", "epsilon": "ε"}


def update_of(run: Trajectory) -> str:
    return f"[w: w] <- [w: w] - [alpha: alpha] thin {_DIRECTION[run.optimizer.name].format(**_constants(run))}"


def memory_of(run: Trajectory) -> list[str]:
    return [line.format(**_constants(run)) for line in _MEMORY[run.optimizer.name]]


def setting_of(run: Trajectory, key: str) -> str:
    """Such as β = 0.5."""
    return f"{_SYMBOLS[key]} = {exact(getattr(run.optimizer, key))}"


def _constants(run: Trajectory) -> dict[str, str]:
    settings = run.optimizer.settings
    values = settings | {f"{key}_rest": 1 - value for key, value in settings.items()}
    return {key: in_typst(brief(value, 9)) for key, value in values.items()}
