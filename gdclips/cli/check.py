"""`check`: mathematics, words and layout, without encoding."""

import logging
import sys

import click

from gdclips.cli.scene_command import SceneCommand
from gdclips.stage.colour_vision import too_alike
from gdclips.studio.request import Request


def _check(request: Request) -> None:
    """Verify a clip's mathematics and layout, without making it."""
    request.validate()
    from gdclips.studio.picture.inspection import inspect
    from gdclips.studio.render import name_what_is_unused

    for first, second, eye in too_alike(request.look.colours):
        logging.getLogger(__name__).warning("In this theme, %s and %s look too alike, with %s.", first, second, eye)
    script, faults = inspect(request)
    if script:
        name_what_is_unused(request, script)
    if faults:
        click.echo("\n".join(faults))
        sys.exit(1)
    outcomes = request.finding.diagnosis if request.finding else ", ".join(run.outcome for run in request.runs)
    click.echo(f"{request.lesson.name}: no faults in {len(script)} beats ({outcomes})")


check = SceneCommand(
    "check", _check, settings=("lang", "theme", "notation", "script", "no_title", "short", "aspect", "captions")
)
