from pathlib import Path
from types import SimpleNamespace

from gdclips.narration.takes.report import broken_attempts
from gdclips.narration.takes.survey import Dropped
from gdclips.narration.takes.take_file import Sentence


def test_a_pickup_that_was_not_heard_whole_is_named_with_the_line_that_would_keep_it():
    script = [Sentence("rule", 1, "Here it is."), Sentence("rule", 2, "α is 1."), Sentence("end", 1, "α is 1.")]
    dropped = [Dropped((0, 1), None, False), Dropped((1, 2), 0, False), Dropped((62.25, 67.5), 1, False)]
    take = SimpleNamespace(path=Path("pickups.m4a"), script=script, survey=SimpleNamespace(dropped=dropped))
    (line,) = broken_attempts(take, "rule", "α is 1.")
    assert line.endswith("pickups.cuts.txt: rule.2 1:02.25 1:07.50")
    assert not list(broken_attempts(take, "end", "α is 1."))
