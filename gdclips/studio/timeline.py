"""`--timeline`: the clip on an editor's timeline, with a marker for each beat."""

import opentimelineio as otio

from gdclips.studio.clip import Clip
from gdclips.studio.plan import Plan


def timelines(clip: Clip, plan: Plan) -> dict[str, str]:
    """The text of each file, by suffix."""

    def span(frames: range) -> otio.opentime.TimeRange:
        start, length = (otio.opentime.RationalTime(n, float(plan.fps)) for n in (frames.start, len(frames)))
        return otio.opentime.TimeRange(start, length)

    whole, url = span(range(plan.frames)), (clip.out / clip.video_name).absolute().as_uri()
    picture = {"video": {"samplecharacteristics": {"width": str(clip.size[0]), "height": str(clip.size[1])}}}
    timeline = otio.schema.Timeline(clip.stem, global_start_time=whole.start_time)
    timeline.metadata["fcp_xml"] = {"media": {"video": {"format": picture["video"]}}}
    for kind in ["Video", "Audio"][: 1 + (plan.takes is not None)]:
        media = otio.schema.ExternalReference(url, whole)
        timeline.tracks.append(otio.schema.Track(kind, [otio.schema.Clip(clip.stem, media, whole)], kind=kind))
    for beat in plan.beats:
        marker = otio.schema.Marker(beat.draft.id, span(beat.frames), comment=beat.draft.text)
        marker.metadata["fcp_xml"] = {"comment": beat.draft.text}
        timeline.tracks[0][0].markers.append(marker)
    adapters = {".otio": "otio_json", ".xml": "fcp_xml"}
    return {suffix: otio.adapters.write_to_string(timeline, adapter) for suffix, adapter in adapters.items()}
