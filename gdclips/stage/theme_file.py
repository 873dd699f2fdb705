"""`--theme FILE`: a course's own colours, font and logo."""

import logging
import re
from pathlib import Path

from gdclips.inputs.errors import InputError, suggestion
from gdclips.inputs.logo import files_of_logo, read_logo
from gdclips.inputs.toml import read_toml
from gdclips.stage.theme import RUN_INKS, THEMES, Theme, contrast

_KEYS = ("base", "font", "logo", "colours", "colors")
_FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")


def font_file(path: Path) -> Path | None:
    """The font file that a theme names, if it names one by path."""
    font = str(read_toml(path).get("font", ""))
    return path.parent / Path(font).expanduser() if font.lower().endswith(_FONT_SUFFIXES) else None


def logo_file(path: Path) -> Path | None:
    logo = read_toml(path).get("logo")
    return path.parent / Path(str(logo)).expanduser() if logo else None


def files_of_theme(path: Path) -> list[Path]:
    """Those that it brings in."""
    font, logo = font_file(path), logo_file(path)
    return ([font] if font else []) + (files_of_logo(logo) if logo else [])


def load_theme(path: Path) -> Theme:
    contents = read_toml(path)
    if key := next((key for key in contents if key not in _KEYS), None):
        raise InputError(
            f"{path}: '{key}' is not known.{suggestion(key, _KEYS)} A theme has base, font, logo and [colours]."
        )
    name = str(contents.get("base", "dark")).lower()
    if name not in THEMES:
        raise InputError(f"{path}: base is {' or '.join(THEMES)}, not '{name}'.")
    base = THEMES[name]
    colours = _colours(path, base, contents.get("colours", contents.get("colors", {})))
    font = _font(path, str(contents["font"])) if "font" in contents else base.font
    logo = logo_file(path)
    return Theme(colours, font, read_logo(logo) if logo else None)


def _colours(path: Path, base: Theme, own: object) -> dict[str, str]:
    if not isinstance(own, dict):
        raise InputError(f'{path}: colours go in a table, as in [colours] and then w = "#ffd21f".')

    colours = dict(base.colours)
    # The ball takes w's colour. Its own, if it has one, must come after that.
    for ink, value in sorted(own.items(), key=lambda item: item[0] == "ball"):
        if ink not in colours:
            raise InputError(
                f"{path}: there is no colour '{ink}'.{suggestion(ink, colours)} Use: {', '.join(colours)}."
            )
        code = re.fullmatch("#?([0-9a-f]{6}|[0-9a-f]{3})", str(value).lower())
        if not code:
            raise InputError(f'{path}: {ink} needs a colour such as "#ffa133", not "{value}".')
        digits = code[1] if len(code[1]) == 6 else "".join(2 * digit for digit in code[1])
        colours[ink] = f"#{digits}"
        if ink == "w":
            colours["ball"] = colours["w"]

    inherited_runs = set(RUN_INKS) - own.keys()
    written = colours.keys() - {"background", "grid", "ball"} - inherited_runs
    if faint := sorted(ink for ink in written if contrast(colours[ink], colours["background"]) < 4.5):
        logging.getLogger(__name__).warning("%s: hard to read on this background: %s", path, ", ".join(faint))
    return colours


def _font(theme: Path, name: str) -> tuple[str, Path]:
    import typst

    if file := font_file(theme):
        fonts = typst.Fonts(False, False, [file.parent]).fonts() if file.is_file() else []
        found = [font for font in fonts if font.path and file.samefile(font.path)]
        if not found:
            raise InputError(f"{theme}: {file} is missing, or is not a font.")
    else:
        fonts = typst.Fonts().fonts()
        found = [font for font in fonts if font.family.casefold() == name.casefold()]
        if not found:
            hint = suggestion(name, (font.family for font in fonts))
            raise InputError(f"{theme}: no font '{name}' is installed.{hint} Or give the path of a .ttf or .otf file.")
    return found[0].family, Path(found[0].path or theme).absolute().parent
