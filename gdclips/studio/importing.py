"""Importing Manim without its side effects, and finding what a lesson imports."""

import ast
import configparser
import importlib
import logging
import sys
from collections.abc import Iterator, Sequence
from functools import reduce
from pathlib import Path
from typing import Any

_OURS = ("gdclips", "gdmath", "manim")
_DEFERRED = ("scipy.spatial.transform", "networkx", "bs4")
"""These take half of Manim's import, and serve only its rotations, graphs and code listings."""


class _Deferred:
    """Stands for a module, or for a name in one, and imports it when that is first used."""

    def __init__(self, module: str, *names: str) -> None:
        self._module, self._names = module, names

    def _resolved(self) -> Any:
        return reduce(getattr, self._names, importlib.import_module(self._module))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if isinstance(sys.modules.get(self._module), _Deferred):
            return _Deferred(self._module, *self._names, name)
        return getattr(self._resolved(), name)

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self._resolved()(*arguments, **keywords)

    def __instancecheck__(self, instance: object) -> bool:
        return isinstance(instance, self._resolved())


def import_manim() -> None:
    """Call it before anything else imports Manim."""
    if "manim" in sys.modules:
        return
    from unittest.mock import patch

    deferred: dict[str, Any] = {name: _Deferred(name) for name in _DEFERRED if name not in sys.modules}
    sys.modules |= deferred
    try:
        with (
            # Manim reads the user's manim.cfg files as it is imported, and bakes their values into its defaults.
            patch.object(configparser.ConfigParser, "read", return_value=[]),
            # Unless it finds a handler, it sends every library's log to stdout, which is for results.
            patch.object(logging.root, "handlers", [logging.NullHandler()]),
        ):
            importlib.import_module("manim")
    finally:
        for name in deferred:
            del sys.modules[name]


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
