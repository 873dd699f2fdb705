"""What `trace` prints of a recorded run."""

from gdclips.inputs.notation import Notation
from gdmath.diagnosis.curves import Shape
from gdmath.diagnosis.findings import Finding, Match, Steps
from gdmath.diagnosis.mistakes import PLAIN
from gdmath.diagnosis.recording import Diagnosis
from gdmath.diagnosis.tuning import needed
from gdmath.studies.choices import rounded

_SHAPES = {
    Shape.EXPLODES: "The loss grows until it is not finite. The likely cause is an α that is too large.",
    Shape.BREAKS: "The loss stops being finite without first growing. Likely causes are NaN in the data and log(0).",
    Shape.BRIEF: "There are too few rows to show a shape.",
    Shape.CLIMBS: "The loss climbs. The likely cause is an α that is too large, but a flipped sign would do it too.",
    Shape.CREEPS_UP: "The loss creeps up. A flipped sign would do that, and so would an α that is just too large.",
    Shape.REBOUNDS: "The loss falls, and then climbs again. The likely cause is an α that is too large.",
    Shape.ZIGZAGS: "The loss goes up and down at every row. The likely cause is an α that is too large.",
    Shape.OVERFITS: "The held-out loss is lowest at step {lowest:,}, and then rises while the training loss falls. "
    "The likely cause is overfitting.",
    Shape.SWINGS: "The loss swings in regular waves. Too much momentum would do that, and so would slopes that are "
    "added up and never cleared, as in PyTorch without zero_grad().",
    Shape.JITTERS: "The loss jumps about from row to row. The likely cause is small batches, or a large α.",
    Shape.FLAT: "The loss hardly changes, and the curve does not show why.",
    Shape.SINKS: "The loss sinks along a nearly straight line. The likely cause is an α that is too small.",
    Shape.FALLS: "The loss falls well, and has not levelled off yet. It is likely healthy.",
    Shape.LEVELS: "The loss falls and levels off. It is likely healthy, though a curve cannot prove that.",
}
_MISTAKES = {
    "flipped": "adds α times the slope instead of subtracting it",
    "flipped_w": "has the wrong sign in the update of w",
    "flipped_b": "has the wrong sign in the update of b",
    "w_first": "moves w before it measures the slope for b",
    "b_first": "moves b before it measures the slope for w",
    "one_by_one": "moves each parameter before it measures the slope for the next",
    "swapped": "moves each parameter by the other one's slope",
    "missing_x": "leaves x out of the slope for w",
    "summed": "sums the slopes over the examples instead of averaging them",
}
_ADVICE = {
    Diagnosis.ALPHA_TOO_LARGE: "That α is too large. Try {alpha:g}.",
    Diagnosis.ALPHA_TOO_SMALL: "That α is too small: it would need about {needed:,.0f} steps. Try {alpha:g}.",
    Diagnosis.NEEDS_SCALING: "No α suits these columns as they are. Standardise them, and try α = {alpha:g}.",
}


def in_words(finding: Finding, symbols: Notation) -> str:
    losses, broke_at = finding.curve.losses, finding.recording.broke_at
    likely = " (likely)" if finding.is_from_the_curve and finding.diagnosis is not Diagnosis.UNCLEAR else ""
    lines = [
        f"diagnosis: {finding.diagnosis}{likely}",
        f"This run is recorded, not verified: {len(losses):,} rows, step {losses.steps[0]:,} to {losses.steps[-1]:,}.",
        f"Its loss goes from {losses.values[0]:.4g} to {losses.values[-1]:.4g}"
        + ("." if broke_at is None else f", and is not finite from step {broke_at:,}."),
    ]
    if finding.steps:
        lines += _of_the_steps(finding, finding.steps)
    if finding.is_from_the_curve or (finding.shape is Shape.SWINGS and finding.diagnosis is Diagnosis.UNCLEAR):
        lines.append(_SHAPES[finding.shape].format(lowest=finding.held_out.lowest if finding.held_out else 0))
    return "\n".join(map(symbols.in_words, lines))


def _of_the_steps(finding: Finding, steps: Steps) -> list[str]:
    if steps.match is Match.AMBIGUOUS:
        return ["A flipped sign and too large an α would both give these rows. Log every step, or give --alpha."]
    lines = ["The points fit the standardised columns."] * (steps.cost.standardised and steps.match is not Match.NONE)
    alpha = f" with α = {steps.alpha:g}" if steps.is_alpha_known else ""
    closely = "to within their rounding" if steps.match is Match.EXACT else "closely, though not to the last digit"
    if steps.departure is not None:
        before, after = steps.points.steps[steps.departure : steps.departure + 2]
        place = f"at step {after:,}" if after == before + 1 else f"between steps {before:,} and {after:,}"
        lines.append(f"It first departs from the rule{alpha} {place}.")
    if steps.match is Match.NONE:
        return [
            *lines,
            "No usual mistake reproduces it. Batches, another optimizer or a changing α would also depart.",
        ]
    if steps.update is PLAIN:
        lines.append(f"Gradient descent{alpha} reproduces its points {closely}.")
    else:
        lines.append(f"An update that {_MISTAKES[steps.update.name]} reproduces its points {closely}.")
    tuning = steps.tuning
    if tuning.remedy:
        advice = _ADVICE[tuning.diagnosis].format(alpha=tuning.remedy.alpha, needed=rounded(needed(tuning.followed), 2))
        lines.append(advice if steps.update is PLAIN else f"Once that is mended, there is more to do. {advice}")
    elif tuning.diagnosis is Diagnosis.HEALTHY:
        subject = "It comes" if steps.update is PLAIN else "Mended, it comes"
        lines.append(f"{subject} within 1% of the minimum in {needed(tuning.followed):,.0f} steps from the first row.")
    else:
        lines.append(f"The rule itself is not seen to reach a minimum from there ({tuning.followed.outcome}).")
    if finding.diagnosis is Diagnosis.ALPHA_TOO_LARGE and steps.cost.data and not finding.recording.alpha:
        rows = steps.cost.data.rows
        lines.append(
            f"If the code says α = {steps.alpha / rows:.3g}, it sums over the {rows:,} examples instead of averaging."
        )
    return lines
