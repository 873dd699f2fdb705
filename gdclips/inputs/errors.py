"""The error that users see as one message, without a traceback."""

import difflib
import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """A mistake in the request. The message names the cause and the way out."""


class MissingGlyphError(InputError):
    """Text that no font can draw."""


def suggestion(name: str, known: Iterable[str]) -> str:
    """' Did you mean ...?' when a known name is close, otherwise nothing."""
    by_folded = {each.casefold(): each for each in known}
    close = difflib.get_close_matches(name.casefold(), by_folded, n=1)
    return f" Did you mean '{by_folded[close[0]]}'?" if close else ""


@contextmanager
def noting_notices() -> Iterator[list[str]]:
    notices: list[str] = []

    class Handler(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            notices.append(record.getMessage())

    logger, handler = logging.getLogger("gdclips"), Handler()
    logger.addHandler(handler)
    try:
        yield notices
    finally:
        logger.removeHandler(handler)


@contextmanager
def without_notices() -> Iterator[None]:
    before = logging.root.manager.disable
    logging.disable(logging.WARNING)
    try:
        yield
    finally:
        logging.disable(before)
