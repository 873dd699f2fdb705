"""Each optimizer's formula as gdmath runs it, with its own constants. It is written for w, and b has the same."""

from dataclasses import asdict

from gdclips.narration.numbers import brief
from gdmath import Trajectory

_G = "[slope: g]"
_VELOCITY = "v <- {beta1} thin v + {beta1_rest} thin " + _G
_MEMORY = {
    "plain": [_G + " = [slope: partial J slash partial w]"],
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
    settings = asdict(run.optimizer)
    constants = settings | {f"{key}_rest": brief(1 - value, 9) for key, value in settings.items()}
    return [line.format(**constants) for line in _MEMORY[run.optimizer.name]]
