"""Each optimizer's formula as gdmath runs it, with its own constants. It is written for w, and b has the same."""

from dataclasses import asdict

from gdclips.narration.numbers import brief
from gdmath import Trajectory

_G = "[slope: g]"
_VELOCITY = "v <- {beta1} thin v + {beta1_rest} thin " + _G
_MEMORY = {
    "plain": [],
    "momentum": ["v <- {beta} thin v + " + _G],
    "adagrad": ["s <- s + " + _G + "^2"],
    "rmsprop": ["s <- {beta} thin s + {beta_rest} thin " + _G + "^2"],
    "adam": [_VELOCITY, "s <- {beta2} thin s + {beta2_rest} thin " + _G + "^2"],
}
_DIRECTION = {
    "plain": _G,
    "momentum": "v",
    "adagrad": _G + " slash (sqrt(s) + epsilon)",
    "rmsprop": _G + " slash (sqrt(s) + epsilon)",
    "adam": "hat(v) slash (sqrt(hat(s)) + epsilon)",
}


def update_of(run: Trajectory) -> str:
    return f"[w: w] <- [w: w] - [alpha: alpha] thin {_DIRECTION[run.optimizer.name]}"


def memory_of(run: Trajectory) -> list[str]:
    """What g is, and then what the rule remembers."""
    settings = asdict(run.optimizer)
    constants = settings | {f"{key}_rest": brief(1 - value, 9) for key, value in settings.items()}
    return [
        f"{_G} = [slope: partial J slash partial w]",
        *(line.format(**constants) for line in _MEMORY[run.optimizer.name]),
    ]
