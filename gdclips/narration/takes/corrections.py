"""TAKE.cuts.txt, in which the user says where a beat or a sentence is: `rule 0:12.3 0:15.9`, or `rule.2 none`."""

import logging
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from gdclips.inputs.errors import InputError, suggestion
from gdclips.narration.ledger import Ledger
from gdclips.narration.recordings import corrections_of
from gdclips.narration.takes.cuts import Span

_TIME = r"(\d+(?::\d+){0,2}(?:[.,]\d+)?)s?"
_LINE = re.compile(rf"(?:(.+)/)?`?([^\s.:,;=`]+)(?:\.(\d+))?`?[\s:,;=]+(?:none|{_TIME}(?:[\s,;–—-]|to)+{_TIME})")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Correction:
    beat: str
    sentences: range
    span: Span | None
    line: str


def read_corrections(
    path: Path, lesson: str, counts: Mapping[str, int], earlier: Collection[str] = ()
) -> Iterator[Correction]:
    """`counts` has each beat's number of sentences. A line that starts with another lesson's name is passed over."""
    text = path.read_text(encoding="utf-8-sig", errors="replace") if path.is_file() else ""
    ids = {name.lower(): name for name in counts}
    for number, line in enumerate(text.lower().splitlines(), 1):
        if not (line := line.partition("#")[0].strip()):
            continue
        if not (found := _LINE.fullmatch(line)):
            raise InputError(f"{path}, line {number}: write a beat and two times, as in: rule 0:12.3 0:15.9")
        owner, name, which, start, end = found.groups()
        if owner and owner != lesson.lower():
            continue
        if name not in ids and name in earlier:
            log.warning("%s, line %d is not used: this clip no longer has the beat '%s'.", path, number, name)
            continue
        if name not in ids:
            raise InputError(f"{path}, line {number}: there is no beat '{name}'.{suggestion(name, ids)}")
        count = counts[ids[name]]
        span = (_seconds(start), _seconds(end)) if start else None
        if which and not 1 <= int(which) <= count:
            raise InputError(f"{path}, line {number}: the sentences of '{name}' are numbered from 1 to {count}.")
        if span and not 0.1 < span[1] - span[0] <= 300:
            raise InputError(f"{path}, line {number}: the second time must be later, by at most five minutes.")
        yield Correction(
            ids[name], range(int(which) - 1, int(which)) if which else range(count), span, " ".join(line.split())
        )


def refuse_if_of_another_take(
    corrections: Sequence[Correction], take: Path, digest: str, ledger: Ledger
) -> dict[str, str]:
    """Times hold for one recording only. Gives the ledger's entries, which tie each line to this one."""
    path, known = corrections_of(take), ledger.read()
    entries = {f"{path.name}: {each.line}": digest for each in corrections}
    if stale := [key.partition(": ")[2] for key in entries if known.get(key, digest) != digest]:
        raise InputError(
            f"{take.name} has changed since these lines of {path} were written: {'; '.join(stale)}. "
            f"Correct or delete them. If their times still hold, delete their entries in {ledger.path}."
        )
    return entries


def _seconds(time: str) -> float:
    return float(sum(float(part) * 60**n for n, part in enumerate(reversed(time.replace(",", ".").split(":")))))


def written(seconds: float) -> str:
    minutes, hundredths = divmod(round(100 * seconds), 6000)
    return f"{minutes}:{hundredths / 100:05.2f}"
