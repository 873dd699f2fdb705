"""The files behind `--audio`: a folder of beats or of sentences, or a take with its list of corrections."""

import logging
import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from gdclips.inputs.errors import InputError, suggestion
from gdclips.inputs.files import digest_of
from gdclips.narration.ledger import LEDGER
from gdclips.narration.timing import WrittenBeat

SUFFIXES = (
    *(".wav", ".mp3", ".m4a", ".flac", ".aac", ".aif", ".aiff", ".amr", ".caf"),
    *(".mp4", ".oga", ".ogg", ".opus", ".qta", ".webm", ".wma", ".3gp", ".3gpp"),
)
_CUTS = ".cuts.txt"
_OF_A_SENTENCE = re.compile(r".+\.([0-9a-f]{10})")

log = logging.getLogger(__name__)


def corrections_of(take: Path) -> Path:
    return take.with_suffix(_CUTS)


def ledger_folder(source: Path) -> Path:
    return source if source.is_dir() else source.parent


def files_of(source: Path) -> list[Path]:
    """All that shape the sound."""
    if source.is_file():
        return [source, *filter(Path.is_file, [corrections_of(source)])]
    return [each for path in _visible_files(source) if path.suffix.lower() in SUFFIXES for each in files_of(path)]


def _visible_files(folder: Path) -> list[Path]:
    try:
        files = sorted(folder.iterdir())
    except OSError as error:
        raise InputError(f"--audio cannot open {folder}: {error.strerror}.") from None
    return [path for path in files if path.is_file() and not path.name.startswith(".") and path.name != LEDGER]


def stem_of_sentence(beat: str, text: str) -> str:
    return f"{beat}.{digest_of(text)[:10]}"


def files_by_sentence(folder: Path, texts: Iterable[str]) -> dict[str, Path]:
    """Those of other sentences stay in the folder unremarked, in case the words change back."""
    paths = (path for path in _visible_files(folder) if path.suffix.lower() in SUFFIXES)
    by_digest = {found[1]: path for path in paths if (found := _OF_A_SENTENCE.fullmatch(path.stem))}
    return {text: by_digest[digest] for text in texts if (digest := digest_of(text)[:10]) in by_digest}


def beats_of_other_sentences(folder: Path, used: Collection[Path]) -> set[str]:
    """The beats that have a sentence's file besides these."""
    others = (path.stem for path in _visible_files(folder) if path not in used)
    return {stem.rpartition(".")[0] for stem in others if _OF_A_SENTENCE.fullmatch(stem)}


def files_by_beat(folder: Path, script: Sequence[WrittenBeat], earlier: Collection[str]) -> dict[str, Path]:
    ids = {written.id.casefold(): written.id for written in script}
    files: dict[str, Path] = {}
    for path in _visible_files(folder):
        if path.name.endswith(_CUTS) or _OF_A_SENTENCE.fullmatch(path.stem):
            continue
        stem = path.stem.strip().casefold()
        name = ids.get(stem)
        if name is None and stem in earlier:
            log.warning("Not using %s: this clip no longer has the beat '%s'.", path, stem)
        elif name is None or path.suffix.lower() not in SUFFIXES:
            why = f"it is not {', '.join(SUFFIXES)}." if name else f"no beat has that id.{suggestion(path.stem, ids)}"
            log.warning("Not using %s: %s", path, why)
        elif files.setdefault(name, path) != path:
            raise InputError(f"{files[name].name} and {path.name} are both for '{name}'. Keep one in {folder}.")
    return files
