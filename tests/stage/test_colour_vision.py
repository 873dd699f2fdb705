import pytest
from support import run, three_beats

from gdclips.stage.colour_vision import too_alike
from gdclips.stage.theme import THEMES


@pytest.mark.parametrize("theme", THEMES)
def test_the_built_in_themes_suit_every_eye(theme):
    assert not list(too_alike(THEMES[theme].colours))


def test_check_names_a_red_and_a_green_that_only_the_usual_eye_tells_apart(tmp_path):
    (tmp_path / "theme.toml").write_text('[colours]\nrun1 = "#f08080"\nrun2 = "#80b080"')
    result = run("check", three_beats(tmp_path), "--theme", tmp_path / "theme.toml")
    assert "run1 and run2 look too alike, with deuteranopia" in result.output
