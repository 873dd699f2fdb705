"""A voice's files, from Hugging Face."""

import hashlib
import logging
from contextlib import suppress
from pathlib import Path

from gdclips.inputs.errors import InputError

log = logging.getLogger(__name__)


class DownloadError(InputError):
    """A voice that could not be fetched."""


def fetched(repository: str, remote: str, advice: str, licence: str = "") -> Path:
    """The library shows its progress. The `licence` is stated before a download."""
    from huggingface_hub import hf_hub_download

    # A voice that is already here needs no network, and does not change under a course.
    with suppress(OSError):
        return Path(hf_hub_download(repository, remote, local_files_only=True))
    if licence:
        log.warning("Downloading %s from huggingface.co/%s. %s", remote, repository, licence)
    try:
        return Path(hf_hub_download(repository, remote))
    except Exception as error:  # Each of the client's transports has its own errors.
        raise DownloadError(
            f"Could not download {Path(remote).name} ({type(error).__name__}). "
            f"Check the name and your connection. {advice}"
        ) from error


def digest_of(model: Path, *others: Path) -> str:
    with model.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256")
    for path in others:
        digest.update(path.read_bytes())
    return digest.hexdigest()
