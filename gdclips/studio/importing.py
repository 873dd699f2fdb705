"""Importing Manim without its side effects, and finding what a lesson imports."""

import ast
import configparser
import importlib
import logging
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

_OURS = ("gdclips", "gdmath", "manim")


def import_manim() -> None:
    """Call it before anything else imports Manim."""
    if "manim" in sys.modules:
        return
    from unittest.mock import patch

    with (
        # Manim reads the user's manim.cfg files as it is imported, and bakes their values into its defaults.
        patch.object(configparser.ConfigParser, "read", return_value=[]),
        # Unless it finds a handler, it sends every library's log to stdout, which is for results.
        patch.object(logging.root, "handlers", [logging.NullHandler()]),
    ):
        importlib.import_module("manim")


def imported_files(path: Path, folders: Sequence[Path]) -> list[Path]:
    """`path`, then the files in `folders` that it imports, directly or not, at the top or inside a function."""
    found = [path]
    for file in found:
        found += [each for each in dict.fromkeys(_imported_by(file, folders)) if each not in found]
    return found


def _imported_by(file: Path, folders: Sequence[Path]) -> Iterator[Path]:
    for node in ast.walk(ast.parse(file.read_bytes(), file)):
        if not isinstance(node, ast.Import | ast.ImportFrom):
            continue
        module, level = (node.module or "", node.level) if isinstance(node, ast.ImportFrom) else ("", 0)
        for alias in node.names:
            parts = [part for part in f"{module}.{alias.name}".split(".") if part]
            if not level and (parts[0] in _OURS or parts[0] in sys.stdlib_module_names):
                continue
            roots = file.parents[level - 1 : level] if level else folders
            for root in roots:
                yield from _files_along(root.absolute(), parts)


def _files_along(root: Path, parts: Sequence[str]) -> Iterator[Path]:
    """Importing a.b also runs a."""
    stem = root
    for part in parts:
        stem /= part
        yield from filter(Path.is_file, (stem.with_suffix(".py"), stem / "__init__.py"))
