"""Finds lessons and imports them.

A lesson is one file, with its words beside it, or a package of experiment.py, storyboard.py and words.toml.
A package whose film has been recut also has a cut.toml.
A package's options and runs can be had without Manim.
"""

import ast
import importlib
import importlib.util
import os
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

import gdclips
from gdclips.inputs.errors import InputError, suggestion
from gdclips.inputs.files import digest_of
from gdclips.inputs.params import Parameters
from gdclips.narration.film_cut import FilmCut
from gdclips.studio.importing import import_manim, imported_files
from gdclips.studio.reading import Reads, is_installed, noting

if TYPE_CHECKING:
    from gdclips.stage.lecture import Lecture

_PACKAGE = Path(gdclips.__file__).parent
# Inside the package when installed, beside it in a checkout.
BUILT_IN = _PACKAGE / "scenes" if (_PACKAGE / "scenes").is_dir() else _PACKAGE.parent / "scenes"
GALLERY = _PACKAGE / "gallery" if (_PACKAGE / "gallery").is_dir() else _PACKAGE.parent / "media" / "gallery"


@dataclass(frozen=True)
class Lesson:
    path: Path

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def words_path(self) -> Path:
        return self.path / "words.toml" if self.path.is_dir() else self.path.with_suffix(".toml")

    @property
    def cut(self) -> FilmCut:
        return FilmCut.load(self.path / "cut.toml") if self.path.is_dir() else FilmCut()

    @property
    def summary(self) -> str:
        source = self.path / "experiment.py" if self.path.is_dir() else self.path
        with _explaining():
            return (ast.get_docstring(ast.parse(source.read_bytes(), source)) or "").partition("\n")[0]

    @cached_property
    def code_files(self) -> list[Path]:
        """Its own, and the modules that it imports from beside it or from PYTHONPATH."""
        if self.path.is_dir():
            return sorted(self.path.glob("*.py"))
        folders = [Path(each).absolute() for each in os.environ.get("PYTHONPATH", "").split(os.pathsep) if each]
        with _explaining():
            return imported_files(self.path, [self.path.parent, *(each for each in folders if not is_installed(each))])

    @cached_property
    def params_class(self) -> type[Parameters]:
        found = getattr(self._part("experiment"), "Params", None)
        if not (isinstance(found, type) and issubclass(found, Parameters)):
            raise InputError(f"{self.path} needs a class Params(Parameters) with the lesson's options.")
        return found

    @cached_property
    def lecture_class(self) -> "type[Lecture]":
        import_manim()
        from gdclips.stage.lecture import Lecture

        module = self._part("storyboard")
        own = [each for each in vars(module).values() if getattr(each, "__module__", "") == module.__name__]
        lectures = [each for each in own if isinstance(each, type) and issubclass(each, Lecture)]
        if not lectures:
            raise InputError(f"{self.path} needs a class that inherits from Lecture.")
        return lectures[-1]

    @contextmanager
    def at_home(self) -> Iterator[None]:
        """A user's lesson runs in its own folder, and can import its siblings. Another's may have the same names."""
        if self.path.is_dir():
            yield
            return
        folder, wrote_bytecode = str(self.path.parent), sys.dont_write_bytecode
        ours = set(map(str, self.code_files[1:]))
        sys.path.append(folder)
        sys.modules.update(self._siblings)
        sys.dont_write_bytecode = True  # It could hide an edit made within the same second.
        importlib.invalidate_caches()
        try:
            with chdir(folder), noting(self.reads, self.path.parent):
                yield
        finally:
            sys.dont_write_bytecode = wrote_bytecode
            sys.path.remove(folder)
            for name in [name for name, module in sys.modules.items() if vars(module).get("__file__") in ours]:
                self._siblings[name] = sys.modules.pop(name)

    @cached_property
    def reads(self) -> Reads:
        """What its code has read so far."""
        return {}

    @cached_property
    def _siblings(self) -> dict[str, ModuleType]:
        return {}

    def _part(self, name: str) -> ModuleType:
        return importlib.import_module(f"{self._module.__name__}.{name}") if self.path.is_dir() else self._module

    @cached_property
    def _module(self) -> ModuleType:
        """Under a name of its own, since Manim users have their own `scenes`."""
        if not self.path.is_dir():
            import_manim()
        name = f"gdclips_lesson_{digest_of(str(self.path))[:12]}"
        spec = importlib.util.spec_from_file_location(
            name, self.path / "__init__.py" if self.path.is_dir() else self.path
        )
        assert spec and spec.loader
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        with _explaining(), self.at_home():
            spec.loader.exec_module(module)
        return module


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except SyntaxError as error:
        raise InputError(f"{error.filename}, line {error.lineno}: {error.msg}.") from None


def built_in() -> dict[str, Lesson]:
    return {path.parent.name: Lesson(path.parent) for path in sorted(BUILT_IN.glob("*/experiment.py"))}


def find(scene: str, folder: Path = Path()) -> Lesson:
    """By name, or by a path to a .py file, counted from `folder`."""
    if scene.lower().endswith(".py"):
        path = folder / Path(scene).expanduser()
        if not path.is_file():
            raise InputError(f"There is no scene file {path}.")
        return Lesson(path.resolve())
    lessons = built_in()
    if scene not in lessons:
        hint = suggestion(scene, lessons) or f" The scenes are: {', '.join(lessons)}."
        raise InputError(f"There is no scene '{scene}'.{hint}")
    return lessons[scene]
