"""What diagnose says of a seeded student's run, held against what was planted in its loop."""

import re
import tempfile
from pathlib import Path

from student_runs import BUGS, student_run
from support import narration

ONLY_OF = {
    "a plus where each minus belongs": {"wrong_sign"},
    "it runs backwards": {"wrong_sign"},
    "the knobs take turns": {"sequential_update"},
    "never divides by how many": {"sum_for_mean"},
    "forgets that x": {"wrong_gradient"},
    "Leave that x out": {"wrong_gradient"},
    "traded places": {"wrong_gradient"},
    "making the same mistake on purpose": set(BUGS),
    "this run is healthy": {"healthy", "other_method"},
    "this α is too large": {"alpha_too_large", "other_method"},
    "this α is too small": {"alpha_too_small", "other_method"},
    "they need rescaling": {"needs_scaling", "other_method"},
}


def false_claims(seed, tell=narration):
    with tempfile.TemporaryDirectory() as folder:
        kind, alpha, options, _ = student_run(seed, Path(folder))
        text = " ".join(tell("diagnose", **options).values())
        rows = len(options["data"].read_text(encoding="utf-8").splitlines()) - 1 if "data" in options else 0
    false = [claim for claim, kinds in ONLY_OF.items() if claim in text and kind not in kinds]
    false += [said[0] for said in re.finditer(r"It would take (\d+) of our steps", text) if int(said[1]) != rows]
    for said in re.finditer(r"fits the rule, with α = ([\d.]*\d(×10\S+\w)?)", text):
        value = float(said[1].replace("×10", "e").translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")))
        false += [said[0]] * (kind != "other_method" and abs(value / alpha - 1) > 0.03)
    return false
