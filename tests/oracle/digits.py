"""What digits says of a seeded request, held against a plain loop."""

import random
import re

import numpy as np
from sklearn.datasets import load_digits
from support import narration


def chances(x, w, b):
    scores = x @ w + b
    amounts = np.exp(scores - scores.max(axis=1, keepdims=True))
    return amounts / amounts.sum(axis=1, keepdims=True)


def false_claims(seed, tell=narration):
    chance = random.Random(seed)
    alpha, steps, every = chance.choice([0.01, 1, 1, 3, 6]), chance.choice([1, 12, 120]), chance.choice([0, 2, 5])
    text = " ".join(tell("digits", alpha=alpha, steps=steps, holdout=every and 1 / every).values())

    pixels, labels = load_digits(return_X_y=True)
    is_held = np.arange(len(labels)) % every == 0 if every else np.zeros(len(labels), bool)
    x, y = pixels[~is_held] / 16, labels[~is_held]
    test_x, test_y = (pixels[is_held] / 16, labels[is_held]) if every else (x, y)
    w, b, costs, guesses, threes = np.zeros((64, 10)), np.zeros(10), [], [], []
    for step in range(steps + 1):
        p = chances(x, w, b)
        costs.append(-np.log(p[np.arange(len(y)), y]).mean())
        guesses.append((test_x @ w + b).argmax(axis=1))
        threes.append(w[:, 3])
        if step < steps:
            misses = p - np.eye(10)[y]
            w, b = w - alpha * x.T @ misses / len(y), b - alpha * misses.mean(axis=0)

    right = [int(np.sum(each == test_y)) for each in guesses]
    moved = np.pad(test_x.reshape(-1, 8, 8)[:, :, 1:], ((0, 0), (0, 0), (0, 1))).reshape(-1, 64)
    slid = (moved @ w + b).argmax(axis=1)
    middle = w[:, 0].reshape(8, 8)[3:5, 3:5]
    truths = {
        "minus the average digit": np.corrcoef(threes[1], x[y == 3].mean(axis=0) - x.mean(axis=0))[0, 1] > 0.9,
        "has never seen": every,
        "four that it gets wrong": len(test_y) - right[-1] >= 4,
        "send the cost up": np.any(np.diff(costs) > 0),
        "no better than always guessing": right[-1] <= np.bincount(test_y).max(),
        "objects most to ink in the middle": middle.max() < 0 and -middle.min() == np.abs(w[:, 0]).max(),
        "they learn to read": right[-1] > 0.8 * len(test_y),
    }
    false = [claim for claim, holds in truths.items() if claim in text and not holds]

    numbers = {
        r"that's ([\d,]+) knobs": [w.size + b.size],
        r"(?:held back|out of(?: the)?) ([\d,]*\d)": [len(test_y)],
        r"at most ([\d,]+) right": [np.bincount(test_y).max()],
        r"first step gets ([\d,]*\d)": [right[1]],
        r"it gets ([\d,]+) right": [right[-1]],
        r"it gets only ([\d,]*\d)": [np.sum(slid == test_y)],
        r"averages all ([\d,]*\d)": [len(y)],
    }
    for pattern, values in numbers.items():
        false += [found[0] for found in re.finditer(pattern, text) if int(found[1].replace(",", "")) not in values]
    return false
