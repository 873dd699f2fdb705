"""Reads a theme's logo, or a lesson's photograph, as pixels."""

import io
import warnings
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from gdclips.inputs.errors import InputError

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_BYTES = 20_000_000
_SIDE = 1000
"""In pixels: twice what a 4K frame has room for."""
_SVG_ON_A_PAGE = f"""#set page(width: {_SIDE}pt, height: {_SIDE}pt, margin: 0pt, fill: none)
#image(bytes(sys.inputs.svg), format: "svg", width: 100%, height: 100%, fit: "contain")"""
_LINKS = "//*[local-name() = 'image' or local-name() = 'feImage']/@*[local-name() = 'href']"


def read_picture(path: Path, what: str) -> "Image":
    """In RGBA, and upright however the camera was held."""
    import typst
    from PIL import Image, ImageOps

    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"The {what} {path} is larger than {MAX_BYTES // 10**6} MB.")
        data = _drawn(path) if path.suffix.lower() == ".svg" else path.read_bytes()
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            picture = Image.open(io.BytesIO(data), formats=["PNG", "JPEG"])
            ImageOps.exif_transpose(picture, in_place=True)
            return _in_rgba(picture)
    except Image.UnidentifiedImageError:
        raise InputError(f"The {what} {path} is not a PNG, a JPEG or an SVG.") from None
    except (
        OSError,
        UnicodeError,
        typst.TypstError,
        Image.DecompressionBombWarning,
        Image.DecompressionBombError,
    ) as error:
        raise InputError(f"Cannot read the {what} {path}: {getattr(error, 'strerror', None) or error}") from None


def read_logo(path: Path) -> "Image":
    """Without its transparent margins."""
    picture = read_picture(path, "logo")
    if not (visible := picture.getbbox()):
        raise InputError(f"The logo {path} is blank.")
    picture = picture.crop(visible)
    picture.thumbnail((_SIDE, _SIDE // 3))
    return picture


def files_of_logo(path: Path) -> list[Path]:
    """Itself, and the pictures to which an SVG links."""
    from lxml import etree

    found = [path]
    for svg in (each for each in found if each.suffix.lower() == ".svg" and each.is_file()):
        with suppress(etree.XMLSyntaxError):  # Drawing it will say what is wrong.
            links = etree.fromstring(svg.read_bytes(), etree.XMLParser(resolve_entities=False)).xpath(_LINKS)
            linked = (svg.parent / link for link in links if not link.startswith(("data:", "#")))
            found += [each for each in linked if each.resolve() not in map(Path.resolve, found)]
    return found


def _in_rgba(picture: "Image") -> "Image":
    """Pillow would cut a 16-bit grey off at 255, and so make it white."""
    from PIL import Image

    if not picture.mode.startswith("I"):
        return picture.convert("RGBA")
    grey = np.asarray(picture)
    opacity = np.where(grey == picture.info.get("transparency"), 0, 255)
    return Image.fromarray(np.dstack([grey >> 8] * 3 + [opacity]).astype(np.uint8))


def _drawn(svg: Path) -> bytes:
    import typst

    inputs = {"svg": svg.read_text(encoding="utf-8-sig")}
    png = typst.Compiler(root=svg.parent).compile(_SVG_ON_A_PAGE.encode(), format="png", ppi=72, sys_inputs=inputs)
    assert isinstance(png, bytes)
    return png
