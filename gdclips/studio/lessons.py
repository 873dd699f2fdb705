"""Finds lessons and loads them by path, so that a built-in lesson is exactly what a user's own is."""

import ast
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

import gdclips
from gdclips.inputs.errors import InputError, suggestion
from gdclips.inputs.params import Parameters

if TYPE_CHECKING:
    from gdclips.stage.lecture import Lecture

_PACKAGE = Path(gdclips.__file__).parent
# Inside the package when installed, beside it in a checkout.
BUILT_IN = _PACKAGE / "scenes" if (_PACKAGE / "scenes").is_dir() else _PACKAGE.parent / "scenes"


@dataclass(frozen=True)
class Lesson:
    path: Path

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def words_path(self) -> Path:
        return self.path.with_suffix(".toml")

    @property
    def summary(self) -> str:
        return (ast.get_docstring(self._tree) or "").partition("\n")[0]

    @cached_property
    def beat_keys(self) -> list[str]:
        """The keys that the storyboard names outright, as in `self.beat("question")`, in its order."""
        calls = [n for n in ast.walk(self._tree) if isinstance(n, ast.Call) and getattr(n.func, "attr", "") == "beat"]
        keys = (call.args[0] for call in sorted(calls, key=lambda call: call.lineno) if call.args)
        return [str(key.value) for key in keys if isinstance(key, ast.Constant)]

    @cached_property
    def params_class(self) -> type[Parameters]:
        """Runs only the statements that `Params` depends on, since the rest would import Manim."""
        found = getattr(self._run(_needed_for("Params", self._tree.body), "params"), "Params", None)
        if not (isinstance(found, type) and issubclass(found, Parameters)):
            raise InputError(f"{self.path} needs a class Params(Parameters) with the lesson's options.")
        return found

    @cached_property
    def lecture_class(self) -> "type[Lecture]":
        from gdclips.stage.lecture import Lecture

        module = self._run(self._tree.body, "scene")
        own = [each for each in vars(module).values() if getattr(each, "__module__", "") == module.__name__]
        lectures = [each for each in own if isinstance(each, type) and issubclass(each, Lecture)]
        if not lectures:
            raise InputError(f"{self.path} needs a class that inherits from Lecture.")
        return lectures[-1]

    @cached_property
    def _tree(self) -> ast.Module:
        try:
            return ast.parse(self.path.read_bytes(), self.path)
        except SyntaxError as error:
            raise InputError(f"{self.path}, line {error.lineno}: {error.msg}.") from None

    def _run(self, statements: list[ast.stmt], purpose: str) -> ModuleType:
        module = ModuleType(f"gdclips_{purpose}_{self.name}")
        module.__file__ = str(self.path)
        sys.modules[module.__name__] = module
        exec(compile(ast.Module(statements, []), self.path, "exec"), vars(module))
        return module


def _needed_for(name: str, statements: list[ast.stmt]) -> list[ast.stmt]:
    wanted, kept = {name, "annotations"}, []
    for statement in reversed(statements):
        if _defined_by(statement) & wanted:
            kept.append(statement)
            wanted |= {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
    return kept[::-1]


def _defined_by(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.ClassDef | ast.FunctionDef):
        return {statement.name}
    nodes = list(ast.walk(statement))
    imported = {(node.asname or node.name).partition(".")[0] for node in nodes if isinstance(node, ast.alias)}
    return imported | {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}


def built_in() -> dict[str, Lesson]:
    return {path.stem: Lesson(path) for path in sorted(BUILT_IN.glob("*.py"))}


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
