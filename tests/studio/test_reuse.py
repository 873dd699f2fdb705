"""A render that reuses beats decodes to the frames of a cold one, on any number of cores."""

import json
import random
import shutil

import av
import numpy as np
import pytest
from support import QUICK, frame_digests, frames_at, record_in, refusal, sparingly, succeed, three_beats, write_lesson

from gdclips.studio.picture import dealing, footage

SCENE = """
from dataclasses import dataclass
from manim import *
from gdclips.inputs import params
from gdclips.stage.charts import FittedLine, Scatter
from gdclips.stage.lecture import Lecture
from gdclips.stage.replay import Replay
from gdclips.stage.surfaces import ContourMap, Region
from gdmath import fit, two_houses

@dataclass(frozen=True)
class Params(params.TableParameters):
    alpha: float | None = params.alpha("The learning rate.")

    def runs(self):
        return fit(self.dataset(two_houses), self.alpha, steps=3)

class Own(Lecture):
    def construct(self):
        (run,) = self.runs
        L, R = self.layout.plot.columns(1, 1)
        with self.beat("swerve"):
            self.play((dot := Dot()).animate(path_arc={arc}).shift(RIGHT), run_time=0.5)
            self.remove(dot)
        with self.beat("data"):
            self.play(FadeIn(plot := Scatter(L, run, self.label)), run_time=0.5)
        with self.beat("map"):
            self.add(ContourMap(R, Region(run.objective, (0, 400), (0, {depth}))))
        with self.beat("descend"):
            self.play(Replay(run, FittedLine(plot, run)))
"""
CHOICES = {
    "alpha": [0.1, 0.1001, 0.2],
    "theme": ["#10141c", "#10141d"],
    "y": [500, 501],
    "words": ["Look.", "Hmm.", "Now look at all of this."],
    "arc": [0, 1],
    "depth": [300, 301],
    "captions": ["files", "burn"],
}


def render(folder, out, state):
    (folder / "own.py").write_text(SCENE.format(**state))
    say = "".join(
        f'{key} = "{state["words"] if key == "data" else "So."}"\n' for key in ("swerve", "data", "map", "descend")
    )
    (folder / "own.toml").write_text(f'[en.label]\ntitle = "Own"\n[en.say]\n{say}')
    (folder / "t.csv").write_text(f"x,y\n1,300\n2,{state['y']}\n")
    (folder / "theme.toml").write_text(f'[colours]\nbackground = "{state["theme"]}"')
    options = "--alpha", state["alpha"], "--data", folder / "t.csv", "--theme", folder / "theme.toml"
    succeed("render", folder / "own.py", *options, "--captions", state["captions"], *QUICK, "--out", out, "--force")
    return frame_digests(out / "clip.mp4")


@pytest.fixture
def drawn(monkeypatch):
    """The beats that the latest render encoded."""
    found = []

    def dealt(*arguments):
        found.clear()
        for hand in dealing.dealt(*arguments):
            found.extend(name.split()[0] for name, made in hand.items() if made.packets)
            yield hand

    monkeypatch.setattr(footage, "dealt", dealt)
    return found


def test_a_sweep_of_edits(tmp_path, monkeypatch, drawn):
    chance, state, reused = random.Random(0), {key: each[0] for key, each in CHOICES.items()}, 0
    last = render(tmp_path, tmp_path / "warm", state)
    for key in chance.sample(sorted(CHOICES), len(CHOICES)):
        state[key] = chance.choice(CHOICES[key][1:])
        monkeypatch.setenv("GDCLIPS_CORES", str(chance.choice([1, 2, 5])))
        warm = render(tmp_path, tmp_path / "warm", state)
        reused += 4 - len(drawn)
        monkeypatch.setenv("GDCLIPS_CORES", "3")
        shutil.rmtree(tmp_path / "cold", ignore_errors=True)
        assert warm == render(tmp_path, tmp_path / "cold", state), key
        assert warm != last or key == "words", key
        last = warm
    assert reused >= 8


def test_only_what_changed_or_is_damaged_is_drawn_again(tmp_path, drawn):
    state, out = {key: each[0] for key, each in CHOICES.items()}, tmp_path / "out"
    render(tmp_path, out, state)
    render(tmp_path, out, state := state | {"words": CHOICES["words"][-1]})
    assert drawn == ["data"]
    frames = render(tmp_path, out, state := state | {"arc": 1})
    assert drawn == ["swerve"]

    whole, record = (out / "clip.mp4").read_bytes(), record_in(out)
    flipped = whole[:-3000] + bytes([whole[-3000] ^ 1]) + whole[-2999:]
    for video, most in (flipped, 1), (whole[: len(whole) // 2], 3), (b"nothing", 4):
        (out / "clip.mp4").write_bytes(video)
        assert render(tmp_path, out, state) == frames
        assert 1 <= len(drawn) <= most
    for damage in {"footage": record["footage"][::-1]}, {"footage": 7}, {"beats": [None]}:
        (out / "clip.json").write_text(json.dumps(record | damage))
        assert render(tmp_path, out, state) == frames


def test_a_film_with_a_score_draws_only_a_reworded_beat_again(tmp_path, drawn):
    def render(out, ending):
        (tmp_path / "s.toml").write_text(f'[en.say]\noutcome-2 = "It gets there{ending}."')
        options = "--beats", "outcome-1..outcome-3", "--script", tmp_path / "s.toml", "--out", tmp_path / out
        succeed("render", "learning_rate", *options, *QUICK)
        return frame_digests(tmp_path / out / "clip.mp4")

    render("warm", "")
    warm = render("warm", longer := ", and it does so in no more than a handful of steps")
    assert drawn == ["outcome-2"]
    assert warm == render("cold", longer)


@pytest.mark.parametrize("lesson", sparingly(["optimizers", "learning_rate"], ["learning_rate"]))
def test_a_system_that_cannot_fork_gives_the_same_frames(tmp_path, monkeypatch, lesson):
    monkeypatch.setenv("GDCLIPS_CORES", "2")
    options = "render", lesson, "--short", *QUICK
    succeed(*options, "--out", tmp_path / "forked")
    monkeypatch.setattr("gdclips.studio.cores.START_METHOD", "spawn")
    succeed(*options, "--out", tmp_path / "spawned")
    assert frame_digests(tmp_path / "spawned" / "clip.mp4") == frame_digests(tmp_path / "forked" / "clip.mp4")


def test_a_mistake_in_mid_motion_is_told_once_and_nothing_is_left(tmp_path):
    lesson = three_beats(tmp_path)
    broken = "UpdateFromAlphaFunc(Dot(), lambda dot, t: dot.move_to([np.nan if 0 < t < 1 else 0, 0, 0]))"
    lesson.write_text(lesson.read_text().replace("Dot(DOWN).animate.shift(RIGHT)", broken))
    assert refusal("render", lesson, *QUICK, "--out", tmp_path / "out").count("not finite") == 1
    assert not (tmp_path / "out").exists()


def test_a_trace_that_a_users_lesson_leaves_is_still_there_in_the_next_beat(tmp_path):
    body = """
with self.beat("beat"):
    self.add(TracedPath((dot := Dot(3 * LEFT)).get_center, stroke_width=30))
    self.play(dot.animate(path_arc=PI).shift(6 * RIGHT))
with self.beat("next"):
    pass
"""
    succeed("render", write_lesson(tmp_path, body, 'beat = "So."\nnext = "So."'), *QUICK, "--out", tmp_path)
    edge = record_in(tmp_path)["beats"][1]["start_frame"]
    before, after = frames_at(tmp_path / "clip.mp4", [edge - 1, edge])
    assert before[350:].max() > 200 and np.abs(before - after).max() < 80


def test_a_long_beat_is_shared_out_in_pieces_that_join_exactly(tmp_path, monkeypatch, drawn):
    body = """
from gdclips.stage import Figure, Value
x = Value(0.0)
self.open_with(Figure(lambda pen: pen.rectangle((-7, -1), (x() - 6, 1), "text")))
with self.beat("first") as beat:
    beat.then(x.to(12, 10, lambda t: t))
"""
    lesson = write_lesson(tmp_path, body, 'first = "It grows."')

    def render(out, cores):
        monkeypatch.setenv("GDCLIPS_CORES", cores)
        succeed("render", lesson, "-q", "draft", "--fps", 20, "--name", "clip", "--out", tmp_path / out)
        return frame_digests(tmp_path / out / "clip.mp4")

    shared = render("shared", "2")
    assert len(drawn) > 2
    assert shared == render("alone", "1") == render("shared", "2")
    assert drawn == []

    with av.open(str(tmp_path / "shared" / "clip.mp4")) as file:
        rows = [frame.to_ndarray(format="gray")[frame.height // 2] for frame in file.decode(video=0)]
    growth = np.diff([np.sum(row > 128) for row in rows])
    pixels_a_frame = 12 / 200 * len(rows[0]) / (8 * 16 / 9)
    assert np.sum(growth > 0) == 200
    assert growth[growth > 0] == pytest.approx(pixels_a_frame, abs=1)
