"""What Windows and other people's programs expect. `make test-windows` runs these under Wine too."""

import errno
import re
import shutil
import sys
from datetime import UTC, datetime
from fractions import Fraction
from itertools import pairwise

import av
import cairo
import numpy as np
import pytest
from pptx import Presentation
from support import QUICK, ROOT, frame_digests, record_in, refusal, spawn, succeed, three_beats

from gdclips.inputs.files import is_a_closed_pipe
from gdclips.studio.video.container import Reel
from gdclips.studio.video.h264 import Encoder, write_mp4


def test_the_main_commands_work_from_a_shell(tmp_path):
    def output(*args):
        process = spawn(*args, cwd=tmp_path, encoding="utf-8")
        out, errors = process.communicate()
        assert process.returncode == 0, errors
        return out

    shutil.copy(ROOT / "examples" / "bicycles.csv", tmp_path / "自行车.csv")
    assert "learning_rate" in output("list")
    assert "rows, with" in output("trace", "linear_regression", "--data", "自行车.csv")
    output("script", "shrinking_steps", "--lang", "zh", "--toml", "--output", "台词.toml")
    output("render", "shrinking_steps", "--short", "--script", "台词.toml", *QUICK[:4], "--name", "第一讲")
    output("render", "shrinking_steps", "--alpha", 0.3, "--timing", "media/第一讲.json")
    record = record_in(tmp_path / "media", "第一讲")
    assert (record["inputs"], record["runs"][0]["alpha"]) == ({"script": ["../台词.toml"]}, 0.3)
    assert len(frame_digests(tmp_path / "media" / "第一讲.mp4")) == record["frames"]


def test_a_reader_that_stops_early_gets_no_traceback():
    process = spawn("trace", "cost_curve", "--csv")
    process.stdout.read(10)
    process.stdout.close()
    assert "Error" not in process.stderr.read()
    process.wait()


def test_windows_may_call_a_closed_pipe_an_invalid_argument(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert is_a_closed_pipe(OSError(errno.EINVAL, "Invalid argument"))
    assert not is_a_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a?.mp4"))


@pytest.mark.parametrize("name", ["Week 1: slopes", "why?", "con", "NUL.draft"])
def test_a_name_that_windows_forbids_is_refused_there(monkeypatch, name):
    monkeypatch.setattr("gdclips.studio.request.sys", type("sys", (), {"platform": "win32"}))
    assert "on Windows" in refusal("render", "learning_rate", "--name", name)


def test_a_deck_has_what_keynote_and_powerpoint_look_for(tmp_path):
    succeed("render", three_beats(tmp_path), *QUICK, "--format", "pptx", "--out", tmp_path)
    deck = Presentation(tmp_path / "clip.pptx")
    (link,) = deck.element.xpath("./p:notesMasterIdLst/p:notesMasterId/@r:id")
    assert deck.part.related_part(link) is deck.notes_master.part
    slide = deck.slides[0]
    paused = slide.element.xpath(".//p:cTn[@nodeType='interactiveSeq']//p:cmd[@cmd='togglePause']//@spid")
    assert paused == [str(slide.shapes[1].shape_id)]
    assert abs(datetime.now(UTC) - deck.core_properties.created.replace(tzinfo=UTC)).total_seconds() < 3600


def idr_pic_id(packet):
    """From the slice header of a frame in an MP4; None unless it is a key frame."""
    data = bytes(packet)
    while data and data[4] & 31 != 5:
        data = data[4 + int.from_bytes(data[:4]) :]
    if not data:
        return None
    bits = "".join(f"{byte:08b}" for byte in data[5:10])[13:]
    zeros = len(re.match("0*", bits)[0])
    return int(bits[: 2 * zeros + 1], 2) - 1


def test_two_key_frames_in_a_row_have_different_numbers(tmp_path):
    packets, greys = [], []
    for holds in [251], [3, 251], [1], [1], [2]:
        encoder = Encoder((128, 60), Fraction(30))
        for frames in holds:
            greys += [grey := 30 + len(set(greys)) * 30] * frames
            encoder.write(np.full((60, 128, 4), grey, np.uint8), [cairo.RectangleInt(0, 0, 128, 60)], frames, False)
        packets += encoder.finish()
    write_mp4(Reel(tmp_path / "a.mp4", (128, 60), Fraction(30)), packets)
    with av.open(str(tmp_path / "a.mp4")) as file:
        numbers = [idr_pic_id(packet) for packet in file.demux(video=0) if packet.size]
    neighbours = [pair for pair in pairwise(numbers) if None not in pair]
    assert len(neighbours) == 4
    assert all(first != second for first, second in neighbours)
    with av.open(str(tmp_path / "a.mp4")) as file:
        assert [frame.to_ndarray(format="rgb24").mean() for frame in file.decode(video=0)] == pytest.approx(
            greys, abs=3
        )


def test_helpers_draw_the_frames_that_one_process_would(tmp_path, monkeypatch):
    for count in "12":
        monkeypatch.setenv("GDCLIPS_CORES", count)
        succeed("render", "shrinking_steps", "--short", *QUICK, "--out", tmp_path / count)
    assert frame_digests(tmp_path / "1" / "clip.mp4") == frame_digests(tmp_path / "2" / "clip.mp4")
