"""Decks and pages, read back by other libraries and compared with the video."""

import io

import numpy as np
import pypdfium2
import pytest
import resvg_py
from openxml_audit import OpenXmlValidator
from PIL import Image, ImageFilter
from pptx import Presentation
from pypdf import PdfReader
from support import QUICK, frame_digests, frames_at, record_in, refusal, sounds_in, succeed, three_beats, write_tone


def softened(picture):
    """Rasterisers differ in how they shade the edges of thin lines."""
    image = picture if isinstance(picture, Image.Image) else Image.fromarray(picture.astype(np.uint8))
    return np.asarray(image.convert("RGB").resize((854, 480)).filter(ImageFilter.GaussianBlur(2)), int)


def videos_of(deck, folder):
    for number, slide in enumerate(deck.slides):
        for link in slide.element.xpath(".//a:videoFile/@r:link"):
            (folder / f"{number}.mp4").write_bytes(slide.part.related_part(link).blob)
            yield folder / f"{number}.mp4"


@pytest.mark.parametrize(
    ("scene", "beats"),
    [pytest.param("learning_rate", "stack..over", marks=pytest.mark.thorough), ("linear_regression", "map..bowl")],
)
def test_each_page_is_its_beats_last_frame(tmp_path, scene, beats):
    for kind in "mp4", "svg", "pdf":
        succeed("render", scene, *QUICK, "--beats", beats, "--theme", "light", "--format", kind, "--out", tmp_path)
    beats, pages = record_in(tmp_path)["beats"], pypdfium2.PdfDocument(tmp_path / "clip.pdf")
    frames = frames_at(tmp_path / "clip.mp4", [beat["end_frame"] - 1 for beat in beats])
    for beat, page, frame in zip(beats, pages, frames, strict=True):
        svg = (tmp_path / "clip.stills" / f"{beat['id']}.svg").read_text()
        assert svg.count("<path") > 20 and svg.count("<image") <= 2 * (scene == "linear_regression")
        drawn = Image.open(io.BytesIO(resvg_py.svg_to_bytes(svg, dpi=72)))
        for picture in drawn, page.render(2).to_pil():
            assert np.abs(softened(picture) - softened(frame)).max() < 30, beat["id"]
    assert np.abs(softened(frames[0]) - softened(frames[-1])).max() > 60


def test_a_deck_is_the_clip_cut_at_its_beats(tmp_path):
    lesson, out = three_beats(tmp_path), tmp_path / "out"
    write_tone(tmp_path / "voice" / "second.wav", 1.5)
    for kind in "mp4", "pptx":
        succeed("render", lesson, *QUICK, "--audio", tmp_path / "voice", "--format", kind, "--out", out)
    deck, beats = Presentation(out / "clip.pptx"), record_in(out)["beats"]
    assert not OpenXmlValidator().validate(out / "clip.pptx").errors
    assert [slide.notes_slide.notes_text_frame.text for slide in deck.slides] == [beat["text"] for beat in beats]

    videos = list(videos_of(deck, tmp_path))
    assert [digest for video in videos for digest in frame_digests(video)] == frame_digests(out / "clip.mp4")
    assert sounds_in(videos[1]) == [pytest.approx((0, 1.5), abs=0.03)]
    _, movies, stills = zip(*(slide.shapes for slide in deck.slides), strict=True)
    assert [each.poster_frame.blob for each in movies[1:]] == [each.image.blob for each in stills[:-1]]
    for movie, still, last in zip(
        movies, stills, frames_at(out / "clip.mp4", [b["end_frame"] - 1 for b in beats]), strict=True
    ):
        assert (movie.left, movie.top, movie.width, movie.height) == (0, 0, deck.slide_width, deck.slide_height)
        assert np.abs(softened(Image.open(io.BytesIO(still.image.blob))) - softened(last)).max() < 30
    track = deck.slides[1].part.related_part(movies[1].element.xpath(".//*[local-name()='track']/@r:embed")[0])
    assert track.blob.decode().startswith("WEBVTT\n\n00:00:00.") and "We take α = 0.1." in track.blob.decode()
    assert "α = 0.1" in stills[1].element.xpath(".//p:cNvPr/@descr")[0]
    assert deck.slides[1].element.xpath(".//p:cond[@evt='onBegin']/../..//p:cmd//@spid") == [str(movies[1].shape_id)]


def test_a_course_joins_into_one_deck(tmp_path):
    three_beats(tmp_path)
    clips = "".join(f'[[clip]]\nscene = "own.py"\nname = "a{n}"\nalpha = 0.{n}\n' for n in (2, 3))
    head = 'title = "<R&D>"\n[defaults]\nformat = "pptx"\nquality = "draft"\nfps = 4\n'
    (tmp_path / "course.toml").write_text(head + clips)
    succeed("build", tmp_path / "course.toml", "--join")
    path = tmp_path / "media" / "course.pptx"
    title, *slides = (deck := Presentation(path)).slides
    assert title.shapes.title.text == "<R&D>" and not OpenXmlValidator().validate(path).errors
    notes = [slide.notes_slide.notes_text_frame.text for slide in slides]
    assert notes[1::3] == ["Look here. We take α = 0.2.", "Look here. We take α = 0.3."]
    frames = sum(len(frame_digests(video)) for video in videos_of(deck, tmp_path))
    assert frames == 2 * record_in(path.parent, "a2")["frames"]
    assert "building" not in succeed("build", tmp_path / "course.toml", "--join").stdout


def tags_of(node):
    """Of a PDF's structure tree, in reading order."""
    node = node.get_object()
    if isinstance(node, list):
        return [tag for child in node for tag in tags_of(child)]
    if not isinstance(node, dict):
        return []
    return [node] * ("/S" in node) + (tags_of(node["/K"]) if "/K" in node else [])


@pytest.mark.parametrize(("lang", "title"), [("en", "All"), ("zh", "全部")])
def test_a_pdf_can_be_searched_and_read_aloud(tmp_path, lang, title):
    succeed("render", three_beats(tmp_path), *QUICK, "--lang", lang, "--format", "pdf", "--out", tmp_path)
    pages, root = pypdfium2.PdfDocument(tmp_path / "clip.pdf"), PdfReader(tmp_path / "clip.pdf").root_object
    assert root["/Lang"] == lang and root["/MarkInfo"]["/Marked"]
    assert [pages.get_page_label(number) for number in range(3)] == ["first", "second", "third"]
    assert title in [mark.get_title() for mark in pages.get_toc()]
    figures = [tag["/Alt"] for tag in tags_of(root["/StructTreeRoot"]) if tag["/S"] == "/Figure"]
    assert len(figures) == 3 and all(figures) and "α = 0.1" in figures[1]

    assert not pages[0].get_textpage().search("α = 0.1").get_next()
    text = pages[1].get_textpage()
    text.count_rects(*text.search("α = 0.1").get_next())
    left, bottom, right, top = text.get_rect(0)
    before, after = (np.asarray(pages[number].render().to_pil().convert("L"), int) for number in (0, 1))
    rows, columns = np.nonzero(np.abs(after - before) > 40)
    drawn = columns.min(), 540 - rows.max(), columns.max(), 540 - rows.min()
    assert (left, bottom, right, top) == pytest.approx(drawn, abs=8)


def test_a_course_joins_into_one_pdf(tmp_path):
    three_beats(tmp_path)
    clips = "".join(f'[[clip]]\nscene = "own.py"\nname = "a{n}"\nalpha = 0.{n}\n' for n in (2, 3))
    head = """title = '#panic("x") \\'\n[defaults]\nformat = "pdf"\nquality = "draft"\nfps = 4\n"""
    (tmp_path / "course.toml").write_text(head + clips)
    succeed("build", tmp_path / "course.toml", "--join")
    joined = PdfReader(tmp_path / "media" / "course.pdf")
    assert joined.metadata.title == '#panic("x") \\'
    figures = [tag["/Alt"] for tag in tags_of(joined.root_object["/StructTreeRoot"]) if tag["/S"] == "/Figure"]
    assert len(joined.pages) == len(figures) == 6 and "α = 0.2" in figures[1] and "α = 0.3" in figures[4]
    assert "building" not in succeed("build", tmp_path / "course.toml", "--join").stdout


@pytest.mark.parametrize("options", ["pptx --transparent", "pdf --timeline"])
def test_what_a_format_cannot_do_is_refused(options):
    assert options.split()[1] in refusal("render", "learning_rate", "--format", *options.split())
