"""`--timeline`: the clip on an editor's timeline, with a marker for each beat.

Both formats are written here, because OpenTimelineIO needs a C++ compiler on the newest Python.
The tests read both back with it.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from gdclips.narration.sound.samples import RATE
from gdclips.narration.timing import Beat

_CHANNELS = 2


@dataclass(frozen=True)
class Media:
    path: Path
    size: tuple[int, int]
    fps: Fraction
    beats: Sequence[Beat]
    has_sound: bool

    @property
    def frames(self) -> int:
        return self.beats[-1].frames.stop


def timelines(footage: Media) -> dict[str, str]:
    """The text of each file, by suffix."""
    url = footage.path.absolute().as_uri()
    return {".otio": _otio(footage, url), ".xml": _fcp7(footage, url)}


def _otio(footage: Media, url: str) -> str:
    def item(schema: str, name: str = "", **fields: Any) -> dict[str, Any]:
        return {"OTIO_SCHEMA": schema, "metadata": {}, "name": name, **fields}

    def time(frames: int) -> dict[str, Any]:
        return {"OTIO_SCHEMA": "RationalTime.1", "rate": float(footage.fps), "value": float(frames)}

    def span(frames: range) -> dict[str, Any]:
        return {"OTIO_SCHEMA": "TimeRange.1", "start_time": time(frames.start), "duration": time(len(frames))}

    def track(kind: str, markers: list[dict[str, Any]]) -> dict[str, Any]:
        whole = span(range(footage.frames))
        media = {"DEFAULT_MEDIA": item("ExternalReference.1", footage.path.name, target_url=url, available_range=whole)}
        cut = item("Clip.2", footage.path.stem, source_range=whole, markers=markers, media_references=media)
        return item("Track.1", kind, kind=kind, children=[cut | {"active_media_reference_key": "DEFAULT_MEDIA"}])

    markers = [
        item("Marker.2", beat.written.id, color="RED", marked_range=span(beat.frames), comment=beat.written.text)
        for beat in footage.beats
    ]
    tracks = [track("Video", markers)]
    if footage.has_sound:
        tracks.append(track("Audio", []))
    stack = item("Stack.1", "tracks", children=tracks)
    return json.dumps(item("Timeline.1", footage.path.stem, global_start_time=time(0), tracks=stack), indent=1) + "\n"


def _element(tag: str, *children: ElementTree.Element, id: str = "", **texts: object) -> ElementTree.Element:
    element = ElementTree.Element(tag, {"id": id} if id else {})
    for name, text in texts.items():
        ElementTree.SubElement(element, name.rstrip("_")).text = str(text)
    element.extend(children)
    return element


def _rate(fps: Fraction) -> ElementTree.Element:
    return _element("rate", timebase=round(fps), ntsc="FALSE" if fps.denominator == 1 else "TRUE")


def _link(kind: str, index: int) -> ElementTree.Element:
    return _element("link", linkclipref=f"{kind}-{index}", mediatype=kind, trackindex=index, clipindex=1)


def _marker(beat: Beat) -> ElementTree.Element:
    written, span = beat.written, beat.frames
    return _element("marker", name=written.id, comment=written.text, in_=span.start, out=span.stop)


def _fcp7(footage: Media, url: str) -> str:
    """Each channel of the sound has a track of its own, and all are linked so that they move as one."""
    fps, frames = footage.fps, footage.frames
    width, height = footage.size
    tracks = [("video", 1)]
    if footage.has_sound:
        tracks += [("audio", channel + 1) for channel in range(_CHANNELS)]

    def picture() -> ElementTree.Element:
        return _element("samplecharacteristics", _rate(fps), width=width, height=height, pixelaspectratio="square")

    def zero() -> ElementTree.Element:
        return _element("timecode", _rate(fps), string="00:00:00:00", frame=0, displayformat="NDF")

    media = _element("media", _element("video", picture()))
    if footage.has_sound:
        sound = _element("samplecharacteristics", depth=16, samplerate=RATE)
        media.append(_element("audio", sound, channelcount=_CHANNELS))
    file = _element("file", _rate(fps), zero(), media, id="file", name=footage.path.name, pathurl=url, duration=frames)

    def track(kind: str, index: int) -> ElementTree.Element:
        item = _element("clipitem", id=f"{kind}-{index}", name=footage.path.stem, duration=frames, start=0, end=frames)
        item.extend(_element("cut", _rate(fps), in_=0, out=frames))
        item.append(file if kind == "video" else _element("file", id="file"))
        item.append(_element("sourcetrack", mediatype=kind, trackindex=index))
        if footage.has_sound:
            item.extend([_link(*each) for each in tracks])
        if kind == "video":
            item.extend([_marker(beat) for beat in footage.beats])
        return _element("track", item)

    video, *channels = (track(*each) for each in tracks)
    contents = _element("media", _element("video", _element("format", picture()), video))
    if channels:
        contents.append(_element("audio", *channels))
    root = ElementTree.Element("xmeml", version="4")
    root.append(
        _element("sequence", _rate(fps), zero(), contents, id="sequence", name=footage.path.stem, duration=frames)
    )
    ElementTree.indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE xmeml>\n' + ElementTree.tostring(root, "unicode") + "\n"
