"""One real clip, read back by a decoder."""

from fractions import Fraction
from itertools import pairwise

import av
import cairo
import numpy as np
import pytest
import srt
import webvtt
from PIL import Image
from support import frame_digests, frames_at, record_in, rgb, succeed

from gdclips.stage.theme import THEMES
from gdclips.studio.video.yuv import YuvPicture

COLOURS = THEMES["dark"].colours


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    out = tmp_path_factory.mktemp("video") / "Ng's 讲义 {1}"
    excerpt = "--beats", "..promise,step,over,takeaway", "--name", "learning_rate"
    succeed("render", "learning_rate", "--alpha", 0.8, "--steps", 3, *excerpt, "-q", "720p", "--fps", 10, "--out", out)
    return out


@pytest.fixture(scope="module")
def record(folder):
    return record_in(folder, "learning_rate")


@pytest.fixture(scope="module")
def video(folder):
    return folder / "learning_rate.mp4"


def test_exactly_the_seven_files_appear(folder):
    endings = sorted(path.name.removeprefix("learning_rate.") for path in folder.iterdir())
    assert endings == ["json", "md", "mp4", "png", "srt", "transcript.md", "vtt"]
    assert Image.open(folder / "learning_rate.png").size == (1280, 720)


def test_the_stream_suits_editors_and_browsers(video, record):
    with av.open(str(video)) as file:
        stream = file.streams.video[0]
        codec = stream.codec_context
        assert (codec.name, codec.pix_fmt) == ("h264", "yuv420p")
        assert (codec.colorspace, codec.color_primaries, codec.color_trc, codec.color_range) == (1, 1, 1, 1)
        chapters = [(c["metadata"]["title"], c["start"] * c["time_base"] * 10) for c in file.chapters()]
        times = [frame.pts * stream.time_base for frame in file.decode(stream)]
    assert times == [Fraction(index, 10) for index in range(record["frames"])]
    assert chapters == [(chapter["title"], chapter["start_frame"]) for chapter in record["chapters"]]
    assert len(chapters) == 4
    data = video.read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")


def test_beats_tile_the_clip(record):
    beats = record["beats"]
    assert record["format"] == 1
    assert [0, *(beat["end_frame"] for beat in beats)] == [*(beat["start_frame"] for beat in beats), record["frames"]]
    assert len({beat["id"] for beat in beats}) == len(beats)


def test_both_ends_hold_for_a_second(video):
    digests = frame_digests(video)
    assert len(set(digests[:10])) == len(set(digests[-10:])) == 1
    assert digests[0] != digests[-1]


def test_seeking_gives_the_frames_that_playing_does(video, record):
    wanted = [beat["end_frame"] - 1 for beat in record["beats"]][::3]
    with av.open(str(video)) as file:
        stream = file.streams.video[0]
        for index, played in zip(wanted, frames_at(video, wanted), strict=True):
            pts = int(Fraction(index, 10) / stream.time_base)
            file.seek(pts, stream=stream)
            frame = next(frame for frame in file.decode(stream) if frame.pts == pts)
            assert np.array_equal(frame.to_ndarray(format="rgb24"), played)


def test_the_ball_is_where_the_trajectory_says(video, record):
    """Measured against the picture alone: the curve's bottom is w = 4, and the first ball is w = 7."""
    ends = {beat["id"]: beat["end_frame"] - 1 for beat in record["beats"]}
    frames = frames_at(video, [ends["question"], ends["outcome-1"]])

    def ball(frame, ink):
        inked = np.abs(frame - rgb(COLOURS[ink])).max(axis=2) < 30
        solid = np.lib.stride_tricks.sliding_window_view(inked, (15, 15)).all(axis=(2, 3))
        return np.argwhere(solid).mean(axis=0) + 7

    rows, columns = np.nonzero(np.abs(frames[0] - rgb(COLOURS["cost"])).max(axis=2) < 40)
    origin = np.array([rows.max() - 2, columns[rows >= rows.max() - 2].mean()])
    per_unit = (ball(frames[0], "ball") - origin) / (9, 3)
    gap = 3 * (1 - 2 * 0.8) ** 3
    np.testing.assert_allclose(ball(frames[1], "run1"), origin + per_unit * (gap**2, gap), atol=3)


def test_captions_carry_the_narration_within_their_beats(folder, record):
    cues = list(srt.parse((folder / "learning_rate.srt").read_text(encoding="utf-8")))
    assert [cue.text for cue in webvtt.read(folder / "learning_rate.vtt")] == [cue.content for cue in cues]
    assert all(first.start < first.end <= second.start for first, second in pairwise(cues))
    for beat in record["beats"]:
        within = [c for c in cues if beat["start_frame"] <= round(c.start.total_seconds() * 10) < beat["end_frame"]]
        assert " ".join(cue.content.replace("\n", " ") for cue in within) == beat["text"]
        assert beat["text"] in (folder / "learning_rate.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("size", [(854, 480), (1280, 720)])
def test_converting_only_what_changed_equals_converting_all(size):
    chance, whole = np.random.default_rng(0), [cairo.RectangleInt(0, 0, *size)]
    pixels, kept = np.zeros((size[1], size[0], 4), np.uint8), YuvPicture(size)
    kept.update(pixels, whole)
    for _ in range(20):
        (left, right), (top, bottom) = (np.sort(chance.choice(each + 1, 2, replace=False)) for each in size)
        pixels[top:bottom, left:right] = chance.integers(256, size=(bottom - top, right - left, 4))
        kept.update(pixels, [cairo.RectangleInt(left, top, right - left, bottom - top)])
        (fresh := YuvPicture(size)).update(pixels, whole)
        assert np.array_equal(kept.frame.to_ndarray(), fresh.frame.to_ndarray())
