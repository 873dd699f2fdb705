"""What an editor is given, read back by decoders and by each format's own library."""

from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import av
import noto_cjk_sans_otc
import numpy as np
import pytest
from PIL import Image
from support import (
    QUICK,
    frame_digests,
    frames_at,
    record_in,
    refusal,
    rgb,
    succeed,
    three_beats,
    write_lesson,
    write_tone,
)

from gdclips.stage.theme import THEMES, contrast

RED = "#e02020"


@pytest.fixture
def render(tmp_path):
    return ["render", three_beats(tmp_path), "-q", "draft", "--name", "clip", "--out", tmp_path]


def decoded(folder, kind):
    """Every frame as RGBA."""
    if kind == "png":
        return [np.asarray(Image.open(path).convert("RGBA")) for path in sorted((folder / "clip.frames").glob("*.png"))]
    with av.open(str(folder / f"clip.{kind}")) as file:
        stream = file.streams.video[0]
        # FFmpeg's own VP9 decoder ignores alpha.
        codec = av.CodecContext.create("libvpx-vp9", "r") if kind == "webm" else stream.codec_context
        return [frame.to_ndarray(format="rgba") for packet in file.demux(stream) for frame in codec.decode(packet)]


@pytest.mark.parametrize("kind", ["mp4", "mov", "webm", "gif", "png"])
def test_each_format_has_every_frame_and_true_colours(render, tmp_path, kind):
    succeed(*render, "--format", kind, "--fps", 5)
    frames = decoded(tmp_path, kind)
    assert len(frames) == record_in(tmp_path)["frames"]
    np.testing.assert_allclose([frames[-1][240, 247, :3], frames[-1][450, 800, :3]], [rgb(RED), rgb("#10141c")], atol=4)
    assert frames[0][240, 247, 0] < 40


@pytest.mark.parametrize("kind", ["mov", "webm", "gif"])
def test_parts_drawn_side_by_side_join_into_the_same_frames(tmp_path, monkeypatch, kind):
    def frames_of(file_format, cores):
        monkeypatch.setenv("GDCLIPS_CORES", cores)
        options = "--short", "-q", "draft", "--fps", 2, "--format", file_format, "--name", "clip"
        succeed("render", "slope_direction", *options, "--out", tmp_path / f"{file_format}{cores}")
        return np.array(decoded(tmp_path / f"{file_format}{cores}", file_format), np.int16)

    joined, pictures = frames_of(kind, "2"), frames_of("png", "1")
    assert len(record_in(tmp_path / "png1")["beats"]) > 1
    assert [path.name for path in (tmp_path / f"{kind}2").iterdir() if not path.name.startswith("clip.")] == []
    # A frame that is out of place, drawn over the one before it, or in other colours, is wrong by far more somewhere.
    blocks = (joined - pictures)[:, :, :848].reshape(len(joined), 60, 8, 106, 8, 4).mean(axis=(2, 4))
    assert np.abs(blocks).max() < 15


@pytest.mark.parametrize(
    ("fps", "exact"),
    [("23.976", Fraction(24000, 1001)), ("29.97", Fraction(30000, 1001)), ("59.94", Fraction(60000, 1001))]
    + [pytest.param(rate, Fraction(rate), marks=pytest.mark.thorough) for rate in (24, 25, 30, 50, 60)],
)
def test_frame_rates_are_exact(render, tmp_path, fps, exact):
    succeed(*render, "--fps", fps)
    with av.open(str(tmp_path / "clip.mp4")) as file:
        times = [frame.pts * frame.time_base for frame in file.decode(video=0)]
        assert file.streams.video[0].average_rate == exact
    assert times == [index / exact for index in range(record_in(tmp_path)["frames"])]


@pytest.mark.parametrize("kind", ["mov", "webm", "png"])
def test_transparency_is_straight_and_edges_are_clean(tmp_path, kind):
    body = """
with self.beat("beat"):
    self.add(Square(2, color=WHITE, fill_opacity=0.5, stroke_width=0).shift(3 * LEFT))
    self.add(Circle(1.01, color="#ffd21f", fill_opacity=1, stroke_width=0))
"""
    succeed("render", write_lesson(tmp_path, body), *QUICK, "--out", tmp_path, "--transparent", "--format", kind)
    frame = decoded(tmp_path, kind)[-1].astype(float)
    np.testing.assert_allclose(frame[240, 247], (255, 255, 255, 128), atol=3)
    assert frame[450, 800, 3] <= 1
    disc = frame[170:310, 357:497].reshape(-1, 4)
    alpha = disc[:, 3:] / 255
    assert np.count_nonzero((alpha > 0.2) & (alpha < 0.8)) > 100
    assert np.abs((disc[:, :3] - rgb("#ffd21f")) * alpha).max() < 16


def test_burnt_captions_come_and_go_in_the_bottom_band(render, tmp_path):
    succeed(*render, "--format", "png", "--fps", 4)
    plain = decoded(tmp_path, "png")
    succeed(*render, "--format", "png", "--fps", 4, "--captions", "burn")
    changed = [np.flatnonzero((a != b).any(axis=(1, 2))) for a, b in zip(plain, decoded(tmp_path, "png"), strict=True)]
    assert [rows.size > 0 for rows in changed[:5]] == [False] * 4 + [True]
    assert min(rows.min() for rows in changed if rows.size) >= 0.86 * 480


def test_an_excerpt_is_a_slice_of_the_whole(render, tmp_path):
    succeed(*render, "--format", "png", "--fps", 4)
    whole, beats = decoded(tmp_path, "png"), record_in(tmp_path)["beats"]
    succeed(*render, "--format", "png", "--fps", 4, "--beats", "second..third")
    assert np.array_equal(decoded(tmp_path, "png"), whole[beats[1]["start_frame"] :])
    assert [beat["id"] for beat in record_in(tmp_path)["beats"]] == ["second", "third"]


def test_several_ranges_are_their_slices_end_to_end(render, tmp_path):
    succeed(*render, "--format", "png", "--fps", 4)
    whole, beats = decoded(tmp_path, "png"), record_in(tmp_path)["beats"]
    succeed(*render, "--format", "png", "--fps", 4, "--beats", "first, third..")
    assert np.array_equal(
        decoded(tmp_path, "png"), [*whole[: beats[0]["end_frame"]], *whole[beats[2]["start_frame"] :]]
    )


def test_another_format_leaves_the_earlier_video_ours(render, tmp_path):
    for kind in "mp4", "gif", "mp4":
        succeed(*render, "--format", kind, "--fps", 5)
    assert (tmp_path / "clip.gif").exists()


@pytest.mark.parametrize("suffix", ["otio", "xml"])
def test_timelines_have_a_marker_for_each_beat(render, tmp_path, suffix):
    otio = pytest.importorskip("opentimelineio")
    succeed(*render, "--timeline", "--fps", "23.976")
    record = record_in(tmp_path)
    (clip,) = otio.adapters.read_from_file(str(tmp_path / f"clip.{suffix}")).find_clips()
    assert clip.media_reference.target_url == (tmp_path / "clip.mp4").as_uri()
    assert (clip.duration().value, clip.duration().rate) == (record["frames"], pytest.approx(24000 / 1001))
    markers = [(marker.name, marker.marked_range.start_time.value) for marker in clip.markers]
    assert markers == [(beat["id"], beat["start_frame"]) for beat in record["beats"]]


@pytest.mark.parametrize("channels", [0, 2])
def test_the_xml_describes_its_media_and_links_its_tracks(render, tmp_path, channels):
    write_tone(tmp_path / "voice" / "first.wav", 1)
    succeed(
        *render[:4], "--out", tmp_path, "--name", "my 讲义", "--timeline", *["--audio", tmp_path / "voice"][:channels]
    )
    root = ElementTree.parse(tmp_path / "my 讲义.xml")
    assert (root.findtext(".//file/name"), root.findtext(".//file//width")) == ("my 讲义.mp4", "854")
    assert root.findtext(".//file//channelcount") == (str(channels) if channels else None)
    assert len(root.findall(".//audio")) == channels
    items = root.findall(".//clipitem")
    assert [item.findtext("sourcetrack/mediatype") for item in items] == ["video", "audio", "audio"][: channels + 1]
    linked = [item.get("id") for item in items] * bool(channels)
    assert all([link.text for link in item.iter("linkclipref")] == linked for item in items)


def test_a_long_hold_has_key_frames_and_does_not_flicker(tmp_path):
    lesson = write_lesson(
        tmp_path, 'with self.beat("beat"):\n    self.play(FadeIn(Circle()))', f'beat = "{"so " * 150}"'
    )
    succeed("render", lesson, "-q", "draft", "--name", "clip", "--out", tmp_path)
    with av.open(str(tmp_path / "clip.mp4")) as file:
        is_key = [packet.is_keyframe for packet in file.demux(video=0) if packet.size]
    assert len(is_key) > 900
    assert np.diff([*np.flatnonzero(is_key), len(is_key)]).max() == 250
    assert len(set(frame_digests(tmp_path / "clip.mp4")[60:])) == 1


def test_4k_past_windows_decoder_is_pointed_out(tmp_path):
    lesson = write_lesson(tmp_path, 'with self.beat("beat"):\n    pass', 'beat = "So."')
    assert "level 5.1" in succeed("render", lesson, "-q", "4k", "--fps", 50, "--out", tmp_path).stderr


@pytest.mark.parametrize("theme", THEMES.values())
def test_the_ball_is_the_colour_of_w_and_stands_out(theme):
    assert theme.colours["ball"] == theme.colours["w"]
    assert contrast(theme.colours["ball"], theme.colours["background"]) >= 3


def test_manims_own_objects_take_the_themes_colours(tmp_path):
    body = 'with self.beat("beat"):\n    self.add(Dot(radius=0.5), Line(LEFT, RIGHT, stroke_width=40).shift(2 * UP))'
    succeed("render", write_lesson(tmp_path, body), *QUICK, "--theme", "light", "--out", tmp_path)
    poster = np.asarray(Image.open(tmp_path / "clip.png"))
    assert poster[[240, 120], 427].tolist() == [rgb(THEMES["light"].colours["text"]).tolist()] * 2


def test_a_theme_sets_colours_and_font_and_the_title_can_go(render, tmp_path):
    def title(*options):
        succeed(*render, "--fps", 2, *options)
        return frames_at(tmp_path / "clip.mp4", [0])[0][:80]

    theme = tmp_path / "ours.toml"
    theme.write_text('base = "light"\n[colors]\nbackground = "#FFE"\ntext = "#003366"')
    sans = title("--theme", theme)
    np.testing.assert_allclose(sans[0, 0], rgb("#ffffee"), atol=3)
    assert Image.open(tmp_path / "clip.png").getextrema()[0][0] == 0
    assert np.ptp(title("--theme", theme, "--no-title"), axis=(0, 1)).max() <= 2
    theme.write_text('font = "Libertinus Serif"\n' + theme.read_text())
    assert np.abs(title("--theme", theme) - sans).max() > 100
    colours = theme.read_text("utf-8").partition("\n")[2]
    theme.write_text(f"font = '{Path(str(noto_cjk_sans_otc.FONT_PATH))}'\n{colours}", "utf-8")
    assert np.abs(title("--theme", theme) - sans).max() < 20


@pytest.mark.parametrize(
    ("theme", "message"),
    [
        ('[colours]\nalhpa = "#fff"', "Did you mean 'alpha'?"),
        ('[colours]\nw = "yellowish"', "such as"),
        ('font = "No Such Font"', "no font 'No Such Font'"),
        ('font = "missing.ttf"', "missing, or is not a font"),
        ('bas = "dark"', "Did you mean 'base'?"),
    ],
)
def test_mistakes_in_a_theme(render, tmp_path, theme, message):
    (tmp_path / "ours.toml").write_text(theme)
    assert message in refusal(*render, "--theme", tmp_path / "ours.toml")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--transparent --format mp4", "mov, webm, png"),
        ("--transparent --format gif", "mov, webm, png"),
        ("--format gif --voice en_US-ljspeech-medium", "no sound"),
        ("--format gif --fps 30", "hundredths"),
        ("--format png --timeline", "needs a video"),
        ("--fps 12 --timeline", "editor's frame rate"),
        ("--fps 27.5", "29.97"),
        ("--pace 9", "0.5 to 2"),
        ("--beats third..first", "Write first..third"),
        ("--beats third,first", "Give ranges in order"),
        ("--short", "no short cut"),
        ("--beats frist", "Did you mean 'first'?"),
    ],
)
def test_impossible_requests_are_refused(render, tmp_path, options, message):
    assert message in refusal(*render, *options.split())
    assert not list(tmp_path.glob("clip.*"))
