"""Training logs, as programs write them and as people hold them in Python."""

import json
import math

import numpy as np
import pandas as pd
import pytest
from support import refusal, succeed, traced

import gdclips
from gdclips.inputs.errors import InputError
from gdclips.inputs.logs import formats
from gdclips.inputs.logs.reading import read_log

LOSSES = [2.5, 1.25, 0.75, 0.5, 0.375]


def lines(template, first=0):
    return "".join(
        template.format(step=step, loss=loss, twice=2 * loss) + "\n" for step, loss in enumerate(LOSSES, first)
    )


def read(folder, contents, name="log.txt", **how):
    (folder / name).write_bytes(contents if isinstance(contents, bytes) else contents.encode())
    return read_log(folder / name, **how)


WRITTEN = {
    "one column": lines("{loss}"),
    "one column under a name": "Loss\n" + lines("{loss}"),
    "one row": ", ".join(map(str, LOSSES)),
    "numpy's savetxt": lines("{step:.18e} {loss:.18e}"),
    "a printed list": str(LOSSES),
    "a printed array": str(np.array(LOSSES)),
    "printed tensors": lines("tensor({loss}, grad_fn=<MseLossBackward0>)"),
    "a pandas Series": ",0\n" + lines("{step},{loss}"),
    "a pandas Series without its index": "0\n" + lines("{loss}"),
    "a pandas DataFrame": ",loss,accuracy\n" + lines("{step},{loss},0.5"),
    "Keras's CSVLogger": "epoch,accuracy,learning_rate,loss\n" + lines("{step},0.9,0.001,{loss}"),
    "Keras's history": json.dumps({"accuracy": [0.5] * 5, "loss": LOSSES}),
    "Keras's printing": lines("Epoch {step}/5\n4/4 [====] - 0s 2ms/step - loss: {loss} - accuracy: 0.5"),
    "TensorBoard's CSV": "Wall time,Step,Value\n" + lines("170000000{step}.5,{step},{loss}"),
    "TensorBoard's JSON": json.dumps([[1.7e9 + step, step, loss] for step, loss in enumerate(LOSSES)]),
    "Weights & Biases": '"Step","a - loss","a - loss__MIN","a - loss__MAX"\n' + lines('"{step}","{loss}","0","9"'),
    "JSON Lines": lines('{{"step": {step}, "train/loss": {loss}, "note": "ok"}}'),
    "nested JSON Lines": lines('{{"global_step": {step}, "metrics": {{"loss": {loss}}}}}'),
    "a trainer's state": json.dumps({"log_history": [{"step": n, "loss": v} for n, v in enumerate(LOSSES)]}, indent=2),
    "printed dictionaries": lines("{{'loss': {loss}, 'grad_norm': 1.5, 'epoch': 0.{step}}}"),
    "a PyTorch loop": "Using cpu\n" + lines("Epoch [{step}/5], Loss: {loss:.4f}") + "Done in 3 s\n",
    "a loop's sentences": lines("Cost after iteration {step}: {loss}"),
    "semicolons and decimal commas": "My run\n\nIteration;COST\n" + lines("{step};{loss}").replace(".", ","),
    "Chinese headers": "迭代次数,损失\n" + lines("{step},{loss}"),
    "the newest row first": "step,loss\n" + "".join(reversed(lines("{step},{loss}").splitlines(True))),
    "a row still being written": "step,accuracy,loss\n" + lines("{step},0.5,{loss}") + "5,0.",
    "an earlier run above it": "epoch,loss\n0,9\n1,8\n2,7\nepoch,loss\n" + lines("{step},{loss}"),
    "batches that count within each epoch": "epoch,step,loss\n0,0,2.5\n0,1,1.25\n0,2,0.75\n1,0,0.5\n1,1,0.375\n",
}


@pytest.mark.parametrize("form", WRITTEN)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_each_form_gives_the_same_curve(tmp_path, form, encoding):
    recording, _ = read(tmp_path, WRITTEN[form].replace("\n", "\r\n").encode(encoding))
    assert recording.losses.values.tolist() == LOSSES
    assert (recording.losses.steps.tolist(), recording.broke_at) == ([0, 1, 2, 3, 4], None)


def test_lightnings_gaps_are_not_nan(tmp_path):
    rows = ["epoch,step,test_loss,train_loss,val_loss", "0,49,,0.9,", "0,49,,,1.0", "1,99,,0.7,", "1,99,,,0.8"]
    text = "\n".join([*rows, "2,149,,0.6,", "2,149,,,0.85", "3,150,0.82,,"])
    for recording in (
        read(tmp_path, text)[0],
        gdclips.trace("diagnose", log=pd.read_csv(tmp_path / "log.txt"))[0].recording,
    ):
        assert (recording.losses.steps.tolist(), recording.losses.values.tolist()) == ([49, 99, 149], [0.9, 0.7, 0.6])
        assert (recording.held_out.values.tolist(), recording.broke_at) == ([1.0, 0.8, 0.85], None)


@pytest.mark.parametrize("end", ["nan", "NaN", "inf", "-inf", ""])
def test_a_log_may_end_in_numbers_that_are_not_finite(tmp_path, end):
    recording, _ = read(tmp_path, "epoch,loss,accuracy\n" + lines("{step},{loss},0.5") + f"5,{end},0.1\n6,{end},0.1\n")
    assert (recording.losses.values.tolist(), recording.broke_at) == (LOSSES, 5)


LAB = """\
Iteration    0: Cost 2.58e+05  dj_dw: -6.500e+02, dj_db: -4.000e+02   w:  5.200e+02, b: 3.20000e+02
Iteration    1: Cost 7.82e+05  dj_dw:  1.130e+03, dj_db:  7.000e+02   w: -3.840e+02, b:-2.40000e+02
(w,b) found by gradient descent: (-384.0000,-240.0000)
"""
TABLE = """\
Iteration Cost          w0       w1       b       djdw0    djdw1    djdb
---------------------|--------|--------|--------|--------|--------|--------|
        0 9.55884e+04  5.5e-01  1.0e-03  3.6e-04 -5.5e+05 -1.0e+03 -3.6e+02
        1 1.28213e+05 -8.8e-02 -1.7e-04 -4.8e-05  6.4e+05  1.2e+03  4.1e+02
"""


@pytest.mark.parametrize(
    ("text", "points"),
    [
        (LAB, [[520, 320], [-384, -240]]),
        (TABLE, [[0.55, 1e-3, 3.6e-4], [-0.088, -1.7e-4, -4.8e-5]]),
        ("b,step,cost,w\n2,0,9,1\n4,1,8,3\n", [[1, 2], [3, 4]]),
        ('{"loss": 9, "params": [1, 2]}\n{"loss": 8, "params": [3, 4]}\n', [[1, 2], [3, 4]]),
        ('step,loss,w,b\n0,9,"[1. 2.]",3\n1,8,"[4. 5.]",6\n', [[1, 2, 3], [4, 5, 6]]),
        ("loss=9 w=[1. 2.] b=3\nloss=8 w=[4. 5.] b=6\n", [[1, 2, 3], [4, 5, 6]]),
    ],
)
def test_parameters_come_with_b_last(tmp_path, text, points):
    assert read(tmp_path, text)[0].points.values.tolist() == points


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ("", "empty"),
        ("step,accuracy\n0,0.5\n1,0.6\n", "Name it with --loss"),
        ("step,d_loss,g_loss\n0,1,2\n1,2,3\n", "--loss"),
        ("0.5,0.7\n0.4,0.6\n0.3,0.5\n", "Give --loss the position"),
        ("step,loss\n0,1\n1,oops\n2,3\n", "Row 3, column 'loss': 'oops'"),
        ("step,loss\n0,nan\n1,nan\n", "None of its losses is a finite"),
        ("step,loss\n0,1\n", "only one row"),
        (b"\x93NUMPY broken", "damaged"),
    ],
)
def test_what_cannot_be_read_is_named(tmp_path, contents, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, contents)


def test_the_loss_can_be_named_or_placed(tmp_path):
    for loss in "G Loss", "3":
        recording, _ = read(tmp_path, "step,d_loss,g_loss\n" + lines("{step},{twice},{loss}"), loss=loss)
        assert recording.losses.values.tolist() == LOSSES


def test_pickled_objects_are_never_loaded(tmp_path):
    np.save(tmp_path / "log.npy", np.array([{"loss": 1}], object))
    assert "not safe to load" in refusal("trace", "diagnose", "--log", tmp_path / "log.npy")


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_ROWS", "MAX_VALUES"])
@pytest.mark.parametrize("form", ["Keras's CSVLogger", "JSON Lines"])
def test_a_log_past_a_limit_is_refused(tmp_path, monkeypatch, limit, form):
    monkeypatch.setattr(formats, limit, 3)
    with pytest.raises(InputError, match="past the limit of 3"):
        read(tmp_path, WRITTEN[form])


class Tensor:
    """As much of PyTorch's as is used."""

    def __init__(self, values):
        self.values = np.asarray(values)
        self.shape = self.values.shape

    def detach(self):
        return self

    cpu = detach

    def tolist(self):
        return self.values.tolist()

    def __array__(self, dtype=None, copy=None):
        return self.values


@pytest.mark.parametrize(
    "log",
    [
        LOSSES,
        tuple(LOSSES),
        np.array(LOSSES, np.float32),
        np.array([LOSSES]),
        [Tensor(each) for each in LOSSES],
        pd.Series(LOSSES),
        pd.DataFrame({"loss": LOSSES, "name": "a"}),
        {"loss": LOSSES},
        [{"loss": each} for each in LOSSES],
        list(enumerate(LOSSES)),
    ],
    ids=lambda log: type(log).__name__,
)
def test_python_values_are_logs(log):
    assert gdclips.trace("diagnose", log=log)[0].costs.tolist() == LOSSES


def test_a_list_may_end_in_nan():
    (found,) = gdclips.trace("diagnose", log=[*LOSSES, math.nan, math.nan])
    assert (found.diagnosis, found.recording.broke_at) == ("not_finite", 5)


@pytest.mark.parametrize("log", [[], ["a", "b"], 3])
def test_other_values_are_refused(log):
    with pytest.raises(gdclips.InputError, match="log needs"):
        gdclips.trace("diagnose", log=log)


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "json", "npy"])
@pytest.mark.parametrize(
    "held", [lambda p: p, lambda p: (p[:1], p[1]), lambda p: {"b": p[1], "w": p[0]}, lambda p: map(Tensor, p)]
)
def test_a_recorder_copies_what_a_loop_changes_in_place(tmp_path, suffix, held):
    recorder, point = gdclips.Recorder(), np.array([3.0, 1.0])
    for _ in range(12):
        recorder.log(point[0] ** 2 + 2 * point[1] ** 2, held(point))
        point += 0.05 * point * (2, 4)
    (found,) = gdclips.trace("diagnose", log=recorder, cost="w^2 + 2b^2")
    (run,) = traced("diagnose", "--log", recorder.save(tmp_path / f"run.{suffix}"), "--cost", "w^2 + 2b^2")
    assert (found.diagnosis, found.alpha) == (run["diagnosis"], run["alpha"]) == ("wrong_sign", 0.05)


def test_a_recorder_keeps_only_the_loss_of_a_large_model(tmp_path):
    recorder = gdclips.Recorder()
    for loss in LOSSES:
        recorder.log(loss, [np.zeros((100, 100))], held_out=2 * loss)
    assert recorder.save(tmp_path / "run.csv").read_text().splitlines()[:2] == ["step,loss,val_loss", "0,2.5,5.0"]
    assert "5 rows" in succeed("trace", "diagnose", "--log", tmp_path / "run.csv").stdout
