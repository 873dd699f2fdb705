"""`check`: mathematics, words and layout, without encoding."""

import sys

import click

from gdclips.cli.scene_command import SceneCommand
from gdclips.studio.clip import Clip


def _check(clip: Clip) -> None:
    """Verify a clip's mathematics and layout, without making it."""
    clip.validate()
    from gdclips.studio.picture.inspection import inspect

    drafts, faults = inspect(clip)
    if faults:
        click.echo("\n".join(faults))
        sys.exit(1)
    outcomes = ", ".join(run.outcome for run in clip.runs)
    click.echo(f"{clip.lesson.name}: no faults in {len(drafts)} beats ({outcomes})")


check = SceneCommand("check", _check, settings=("lang", "theme", "script", "no_title"))
