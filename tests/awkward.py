"""Seeded requests that strain layout and wording.

The test suite checks a few. For more, from the project's folder: python -m tests.awkward FIRST LAST [LESSON]
"""

import csv
import logging
import random
import re
import sys
import tempfile
import traceback
from pathlib import Path

import numpy as np

from gdclips.inputs.errors import InputError
from gdclips.inputs.options import declared
from gdclips.studio import lessons
from gdclips.studio.picture.inspection import inspect
from gdclips.studio.plan import plan
from gdclips.studio.request import Request
from gdmath import ProblemError
from tests.student_runs import student_run

LONGEST_FILM = 300
"""In seconds."""
ALPHAS = [1e-9, 1e-7, 0.001, 0.03, 0.123456, 0.3, 0.5, 0.9, 1, 1.1, 7, 50, 1000]
STARTS = [0, 0, 1, -2, 0.5, 3.14159, -1e-6, 250, -1e6]
CURVES = [
    *("w^2", "5(w-3)^2", "(w-1000)^2 + 1e6", "1e-7w^2", "w^4", "w^4 - 3w^2 + w", "sin(w) + 0.1w^2", "cos(w)"),
    *("abs(w)", "w", "-w^2", "w^3", "exp(w)", "ln(w)", "w - ln(w)", "sqrt(w)", "1/w + w", "tan(w)"),
    "exp(-w^2) + 0.01(w-1)^4 + sin(3w)/7 + sqrt(w^2 + 1) - atan(w/2) + 0.25cos(w/3) + 1e-3w",
]
SURFACES = [
    *("w^2 + b^2", "w^2 + 20b^2", "w^2 - b^2", "(1-w)^2 + 100(b-w^2)^2", "sin(w) + cos(b)", "w + b", "w^2"),
    *("(w^2+b-11)^2 + (w+b^2-7)^2", "abs(w) + abs(b)", "w - ln(w) + b^2", "exp(w b)", "(w-500)^2 + (b+0.001)^2"),
]
HEADERS = [
    ("x", "y"),
    ("# rooms", "Price ($)"),
    ("年龄（岁）", "薪资（万元 / 年）"),
    ("a // b " * 12, "target <y> " * 9),
]
LABELS = [("0", "1"), ("no", "yes"), ("-1", "1"), ("良性", "恶性"), ("not admitted to the course", "admitted")]
IN_WORDS = 'w = "weight"\nb = "bias"\nalpha = "lr"\ncost = "MSE"\nexamples = "N"\nsquared_error = "sum"'
WITH_SETTINGS = ["nesterov", "momentum:beta=0", "momentum:beta=0.99", "adam:beta1=0.5,beta2=0.99", "adam:epsilon=1e-4"]


def table(chance, folder, least=2):
    rows = max(least, chance.choice([2, 3, 25, 25, 2000]))
    noise = np.random.default_rng(chance.randrange(99)).normal(size=(2, rows))
    x = chance.choice([1e-7, 1, 1, -30, 1e3]) * (noise[0] + chance.choice([0, 3, 2000]))
    y = chance.choice([0, 1e-4, 1, 1, -50, 1e8]) * (noise[0] + 0.5 * noise[1]) + chance.choice([0, 5, 1e9])
    path = folder / "table.csv"
    np.savetxt(path, np.c_[x, y], delimiter=",", header=",".join(chance.choice(HEADERS)), comments="", encoding="utf-8")
    return str(path)


def labelled_table(chance, folder, features):
    rows, random_ = chance.choice([4, 12, 40, 40, 2000]), np.random.default_rng(chance.randrange(99))
    z = random_.normal(size=(rows, features))
    shape = chance.choice([z.sum(axis=1), z.prod(axis=1), -(z**2).sum(axis=1)])
    merit = shape + chance.choice([0, 0.5, 5]) * random_.normal(size=rows)
    labels = np.array(chance.choice(LABELS))[1 * (merit > np.quantile(merit, chance.choice([0.5, 0.5, 0.95])))]
    x = [chance.choice([1e-7, 1, 1, -30, 1e3]) * (each + chance.choice([0, 3, 2000])) for each in z.T]
    first, last = chance.choice(HEADERS)
    with (folder / "table.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([[first, "second"][:features] + [last], *zip(*x, labels, strict=True)])
    return str(folder / "table.csv")


def table_of_classes(chance, folder):
    classes, columns = chance.choice([2, 3, 5, 6, 10]), chance.choice([1, 2, 4, 14, 30, 64])
    rows, random_ = chance.choice([classes + 1, 40, 40, 2000]), np.random.default_rng(chance.randrange(99))
    y = np.append(np.arange(classes), random_.choice(chance.choice([1, classes, classes]), rows - classes))
    x = random_.normal(size=(classes, columns))[y] * chance.choice([0, 1, 5]) + random_.normal(size=(rows, columns))
    x = np.abs(x) if columns == 64 else chance.choice([1e-7, 1, -30, 1e3]) * (x + chance.choice([0, 2000]))
    x[:, 1:2] = 7
    (first, last), name = chance.choice(HEADERS), chance.choice(LABELS)[0]
    header = [f"{first}{column}" for column in range(columns)] + [last]
    with (folder / "table.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *([*row, f"{label}:{name}"] for row, label in zip(x, y, strict=True))])
    return str(folder / "table.csv")


def recorded_run(chance, folder):
    given = student_run(chance.randrange(10**6), folder)[2]
    if chance.random() < 0.3:
        given = {"log": given["log"]}
    if chance.random() < 0.3:
        given["notation"] = chance.choice(["theta", "eta", str(folder / "words.toml")])
        (folder / "words.toml").write_text(IN_WORDS.rpartition("\n")[0], encoding="utf-8")
    return given | {"lang": chance.choice(["en", "zh"]), "short": chance.random() < 0.2}


def request(seed, folder, name=None):
    """A lesson and its options. Unless one is named, consecutive seeds go round the lessons."""
    chance, everything = random.Random(seed), list(lessons.built_in().values())
    lesson = lessons.find(name) if name else everything[seed % len(everything)]
    options = declared(lesson.params_class)
    if "log" in options:
        return lesson, recorded_run(chance, folder)
    in_two = "start" in options and "," in options["start"].metavar
    is_labelled = getattr(lesson.params_class, "is_labelled", False)
    features = 2 if "hidden" in options else 1 if not is_labelled else chance.choice([1, 2])
    makers = {
        "alpha": lambda: chance.choice(ALPHAS),
        "start": lambda: ",".join(str(chance.choice(STARTS)) for _ in range(1 + in_two)),
        "steps": lambda: chance.choice([1, 2, 3, 40, 1000, 10_000]),
        "cost": lambda: chance.choice(SURFACES if in_two else CURVES),
        "data": lambda: (
            labelled_table(chance, folder, features)
            if is_labelled
            else table(chance, folder, 9 * ("degree" in options))
        ),
        "scale": lambda: chance.choice(["none", "zscore"]),
        "batch_size": lambda: chance.choice([1, 2, 7, 30, 5000]),
        "optimizer": lambda: chance.choice(["plain", "momentum", "adagrad", "rmsprop", "adam"]),
        "degree": lambda: chance.choice([1, 2, 4]),
        "lambda_": lambda: chance.choice([0, 1e-6, 0.123, 5, 1e6]),
        "beta": lambda: chance.choice([0, 0.1, 0.5, 0.9, 0.999]),
        "hidden": lambda: chance.choice([1, 2, 4, 8]),
    }
    if getattr(lesson.params_class, "has_several_classes", False):
        makers["data"] = lambda: table_of_classes(chance, folder)
        makers["holdout"] = lambda: chance.choice([0, 0.01, 0.5, 0.9])
        makers["steps"] = lambda: chance.choice([1, 2, 3, 40, 1000])
    given = {"lang": chance.choice(["en", "zh"])}
    for name, make in makers.items():
        if name in options and chance.random() < (0.25 if name == "scale" else 0.6):
            given[name] = [make() for _ in range(chance.randint(1, options[name].most))]
    if "data" in given:
        given.pop("cost", None)
    if "cost" in given:
        given.pop("scale", None)
    if lesson.name == "optimizers" and len(given.get("alpha", [])) > 1:
        given["alpha"] = [makers["alpha"]() for _ in given.get("optimizer", range(5))]
    if "predict" in options and chance.random() < 0.5:
        given["predict"] = chance.choice([*STARTS, 2030, 1e20])
    if "hidden" in options:
        given["seed"] = chance.randrange(9)
    if is_labelled and "data" in given and features == 2:
        given |= {"start": [f"1,{each}" for each in given["start"]]} if "start" in given else {}
        given |= {"predict": f"{given['predict']},1"} if "predict" in given else {}
    given["short"] = chance.random() < 0.2
    if chance.random() < 0.4:
        given["notation"] = chance.choice(["theta", "eta", str(folder / "words.toml")])
        (folder / "words.toml").write_text(IN_WORDS, encoding="utf-8")
    if "optimizer" in given and chance.random() < 0.5:
        given["optimizer"] = [chance.choice(WITH_SETTINGS) for _ in given["optimizer"]]
    return lesson, given


def due_refusal(given):
    """Words of the message with which this request must be refused, if it must."""
    if "cost" not in given or "start" not in given:
        return None
    (cost,) = given["cost"]
    for w, *b in (map(float, start.split(",")) for start in given["start"]):
        if (("ln(w)" in cost or cost == "sqrt(w)") and w <= 0) or (cost == "1/w + w" and w == 0):
            return "undefined at the start"
        if (cost == "exp(w b)" and w * b[0] > 709) or (cost == "exp(w)" and w > 709):
            return "overflows at the start"
    return None


def faults_of(lesson, given):
    """Nothing, if the request ends in a clean clip, or in the refusal that is due to it."""
    due = due_refusal(given)
    try:
        clip = Request.of(lesson, given)
        _ = clip.runs
    except (InputError, ProblemError) as error:
        return [] if due and due in str(error) else [f"refused: {error}"]
    if due:
        return [f"not refused as {due}"]
    drafts, faults = inspect(clip)
    faults += [f"{each.id} says: {each.text}" for each in drafts if re.search(r"\b(nan|inf)|[{}]", each.text, re.I)]
    least, most = (10, 30) if clip.short else (40, LONGEST_FILM)
    seconds = plan(clip, drafts).frames / clip.frame_rate if drafts else least
    return faults + [f"it lasts {float(seconds):.0f} s"] * (not least <= seconds <= most)


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        with tempfile.TemporaryDirectory() as folder:
            lesson, given = request(seed, Path(folder), *sys.argv[3:])
            try:
                found = faults_of(lesson, given)
            except Exception as error:
                place = traceback.extract_tb(error.__traceback__)[-3:]
                found = [f"{error!r} at {[f'{Path(each.filename).name}:{each.lineno}' for each in place]}"]
            if found:
                print(seed, lesson.name, given, *found[:3], sep="\n    ", flush=True)
