"""`--optimizer momentum:beta=0.5`: a rule's name, and perhaps some of its settings."""

import re

from gdclips.inputs.errors import InputError, suggestion
from gdclips.inputs.options import between, one_of, positive
from gdmath.descent.optimizers import OPTIMIZERS
from gdmath.studies.races import Entrant

_SPELT = str.maketrans({"α": "alpha", "β": "beta", "ε": "epsilon", "₁": "1", "₂": "2", "_": "", "，": ",", "：": ":"})
# As PyTorch and Keras call them. On a formula there are no examples to draw, so SGD is plain descent.
_RULES = {"sgd": "plain", "gd": "plain", "nag": "nesterov"}
_SETTINGS = {"lr": "alpha", "learningrate": "alpha", "momentum": "beta", "rho": "beta", "eps": "epsilon"}
# With a longer memory, a verdict would need more steps than a run is watched for.
_READERS = {"alpha": positive, "beta": between(0, 0.999), "epsilon": between(1e-12, 0.001)}


def entrant(text: str) -> Entrant:
    name, _, listed = (part.strip() for part in text.lower().translate(_SPELT).partition(":"))
    if name == "sgd" and "momentum" in listed:
        name = "momentum"
    name = one_of(OPTIMIZERS)(_RULES.get(name, name))
    known = ["alpha", *OPTIMIZERS[name](1).settings]
    settings: dict[str, float] = {}
    for entry in filter(str.strip, listed.split(",")):
        key, equals, value = (part.strip() for part in entry.partition("="))
        if (name, key) != ("rmsprop", "momentum"):  # That one is not its β.
            key = _SETTINGS.get(key, key)
        if key not in known or not equals or key in settings:
            hint = "" if key in known else suggestion(key, known)
            raise InputError(f"{name} takes {', '.join(known)}, each once and as NAME=VALUE, not '{entry}'.{hint}")
        try:
            settings[key] = _READERS[re.sub(r"\d", "", key)](value)
        except InputError as error:
            raise InputError(f"{name}: {key} {error}") from None
    return Entrant(name, settings)


def checked_entrant(text: str) -> str:
    """In one spelling, for the record."""
    found = entrant(text)
    settings = ",".join(f"{key}={value!r}" for key, value in found.settings.items())
    return f"{found.name}:{settings}" if settings else found.name
