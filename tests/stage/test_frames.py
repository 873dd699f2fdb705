"""A frame is a function of time, so it can be drawn alone, and a beat is known to be unchanged without being played."""

import random
from functools import partial

import pytest
from support import QUICK, clip_of, frame_digests, succeed, write_lesson

from gdclips.studio.picture.engine import Performance, draw_frame, rehearse, score_of
from gdclips.studio.picture.painter import Painter
from gdclips.studio.picture.score import Score
from gdclips.studio.plan import plan

FIGURES = """
from gdclips.stage import Figure, Value
x = Value(0.0)
dot = Figure(lambda pen: pen.ball((x(), 10 * self.runs[0].alpha), "ball"))
self.open_with(dot)
with self.beat("first") as beat:
    beat.then(x.to(1))
with self.beat("second") as beat:
    beat.on("now", x.to(2))
with self.beat("third") as beat:
    beat.then(x.to(3))
"""
WORDS = """first = "It starts."
second = "And {@now}now it moves on a little way."
third = "It ends."
"""


def painted(request, stage):
    painter = Painter(request.size_within(90), request.background)
    painter.paint(stage)
    return painter.pixels.tobytes()


@pytest.mark.parametrize(
    "options", [{"fps": 2}, {"fps": 6, "short": True, "aspect": "9:16", "cost": "abs(w)"}], ids=str
)
def test_a_frame_drawn_alone_equals_that_of_a_full_play(options):
    request, chance = clip_of("learning_rate", **options), random.Random(0)
    beats = plan(request, rehearse(request)).beats
    chosen = {chance.choice(frames): beat for beat in beats for frames in (beat.frames, *beat.plays) if frames}

    # Here Manim's animations move the values, from the first frame to the last, and the score has no part.
    played = {}

    def shoot(stage, frames):
        for figure in stage:
            figure.refresh()
        played.update({frame: painted(request, stage) for frame in frames if frame in chosen})

    Performance(beats, shoot, beats).run(request)
    assert len(set(played.values())) > len(chosen) / 2

    for frame in chance.sample(sorted(chosen), len(chosen)):
        is_equal = draw_frame(request, chosen[frame], frame, partial(painted, request)) == played[frame]
        assert is_equal, f"frame {frame}, in {chosen[frame].written.id}"


@pytest.mark.parametrize(
    "line",
    ["self.play(FadeIn(Square()))", "self.add(Square())", "self.remove(dot)", "dot.add_updater(lambda _: None)"],
)
def test_a_lesson_that_does_more_than_play_keys_has_no_score(line, tmp_path):
    assert score_of(clip_of(write_lesson(tmp_path, FIGURES, WORDS)))
    assert not score_of(clip_of(write_lesson(tmp_path, f"{FIGURES}    {line}", WORDS, "mixed")))


def test_a_wait_among_figures_takes_its_time_and_keeps_the_score(tmp_path):
    request = clip_of(write_lesson(tmp_path, f"{FIGURES}    self.wait(7)", WORDS))
    assert rehearse(request)[-1].plays[-1].seconds == 7
    assert score_of(request)


@pytest.fixture
def beats_played(monkeypatch):
    """Renders, and gives the beats of which more was looked at than the last frame, which a poster needs."""
    monkeypatch.setenv("GDCLIPS_CORES", "1")
    monkeypatch.setattr(Performance, "run", lambda *_: pytest.fail("The scene was played from its top."))
    seen, stage_at = set(), Score.stage_at

    def watched(score, beat, frame):
        if frame != beat.frames[-1]:
            seen.add(beat.written.id)
        return stage_at(score, beat, frame)

    def render(*args):
        seen.clear()
        succeed("render", *args, *QUICK)
        return set(seen)

    monkeypatch.setattr(Score, "stage_at", watched)
    return render


def test_only_the_reworded_beat_of_a_film_is_played(beats_played, tmp_path):
    film = "learning_rate", "--beats", "outcome-1..outcome-3", "--out", tmp_path
    assert beats_played(*film) == {"outcome-1", "outcome-2", "outcome-3"}
    cold = frame_digests(tmp_path / "clip.mp4")
    assert beats_played(*film) == set()
    assert frame_digests(tmp_path / "clip.mp4") == cold

    script = tmp_path / "words.toml"
    script.write_text('[en.say]\noutcome-2 = "This one takes a good deal longer to tell of, and {@result}arrives."')
    assert beats_played(*film, "--script", script) == {"outcome-2"}


@pytest.mark.parametrize(
    ("words", "options", "changed"),
    [
        (WORDS.replace("{@now}now it moves on a little", "now it moves on a {@now}little"), [], {"second"}),
        (WORDS, ["--alpha", "0.2"], {"first", "second", "third"}),
        (WORDS, ["--theme", "light"], {"first", "second", "third"}),
    ],
    ids=["a moved cue", "another run", "another theme"],
)
def test_a_change_that_keeps_every_length_is_still_drawn(words, options, changed, beats_played, tmp_path):
    warm, cold = tmp_path / "warm", tmp_path / "cold"
    beats_played(write_lesson(tmp_path, FIGURES, WORDS), "--out", warm)
    before = frame_digests(warm / "clip.mp4")
    lesson = write_lesson(tmp_path, FIGURES, words)
    assert beats_played(lesson, *options, "--out", warm) == changed
    beats_played(lesson, *options, "--out", cold)
    after = frame_digests(warm / "clip.mp4")
    assert len(after) == len(before)
    assert before != after == frame_digests(cold / "clip.mp4")
