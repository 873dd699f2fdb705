"""Names the options that will make no difference, so that none is dropped in silence."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Literal

from gdclips.inputs.errors import InputError, without_notices
from gdclips.inputs.options import declared, defaults, flag
from gdclips.inputs.params import OF_A_TABLE, Parameters
from gdclips.studio.request import PAPER, Request
from gdmath import ProblemError, VerificationError

Task = Literal["render", "storyboard", "explore", "trace"]

_OF_THE_PICTURE = ("out", "name", "lang", "theme", "notation", "script")
_OF_THE_TIMES = ("pace", "audio", "voice", "timing", "without", "beats", "short", "aspect", "quality", "fps")
SETTINGS: dict[Task, tuple[str, ...]] = {
    "render": tuple(declared(Request)),
    "storyboard": (*_OF_THE_PICTURE, "no_title", *_OF_THE_TIMES),
    "explore": _OF_THE_PICTURE,
    "trace": ("notation",),
}
"""The options of `Request` that each task has a use for."""

log = logging.getLogger(__name__)


def name_unused_options(request: Request, task: Task) -> None:
    unused = [name for name in _given(request) if name not in SETTINGS[task]]
    if task in ("trace", "explore"):
        options = declared(request.params)
        unused += [name for name in _given(request.params) if options[name].is_for_the_film]
    if unused:
        log.warning("%s has no use for: %s", task, ", ".join(map(flag, unused)))
    if task == "explore" and not request.params.is_a_race:
        for name in _repeated(request.params, ("alpha", "start", "batch_size")):
            log.warning("The page shows one run at a time, and opens on the first %s.", flag(name))
    if task == "render" and request.file_format in PAPER:
        for name in (name for name in _given(request) if name in ("audio", "voice", "fps", "pace")):
            log.warning("A page has no sound or motion, so %s changes only the times in its script.", flag(name))


def name_what_the_short_cut_lacks(request: Request) -> None:
    """A short cut shows only a part of its lesson. It is quick to play again without each option, and compare."""
    from gdclips.studio.picture.outline import outline

    variants = dict(_with_one_less(request.params))
    whole = outline(request) if variants else None
    unused = []
    for option, params in variants.items():
        with without_notices():
            try:
                is_the_same = outline(replace(request, params=params)) == whole
            except (InputError, ProblemError, VerificationError):
                is_the_same = False
        if is_the_same:
            unused.append(option)
    if unused:
        log.warning("The short cut is the same without: %s", ", ".join(unused))


def _with_one_less(params: Parameters) -> Iterator[tuple[str, Parameters]]:
    names = [name for name in _given(params) if name not in ("data", *OF_A_TABLE)]
    for name in names:
        yield flag(name), params.without(name)
    for name in _repeated(params, names):
        values = getattr(params, name)
        for index in range(1, len(values)):
            yield f"{flag(name)} number {index + 1}", replace(params, **{name: values[:index] + values[index + 1 :]})


def _given(owner: Request | Parameters) -> list[str]:
    return [name for name, usual in defaults(owner).items() if getattr(owner, name) != usual]


def _repeated(params: Parameters, names: Iterable[str]) -> list[str]:
    options = declared(params)
    return [name for name in names if name in options and options[name].most > 1 and len(getattr(params, name)) > 1]
