"""`render`: a clip and its side files."""

import click

from gdclips.cli.progress import progress_display
from gdclips.cli.scene_command import SceneCommand
from gdclips.inputs.options import declared
from gdclips.studio.clip import Clip


def _render(clip: Clip, force: bool, play: bool, storyboard: bool) -> None:
    """Make a clip, with captions, script, poster and record."""
    from gdclips.studio.render import render, render_storyboard

    with progress_display() as bar_for:
        paths = render_storyboard(clip, force) if storyboard else render(clip, force, bar_for(clip.stem))
    for path in paths:
        click.echo(path)
    if play:
        click.launch(str(paths[0].absolute()))


render = SceneCommand(
    "render",
    _render,
    settings=declared(Clip),
    extras=[
        click.Option(["--storyboard"], is_flag=True, help="Instead of the video, one sheet of all beats."),
        click.Option(["--force"], is_flag=True, help="Replace files that gdclips did not write, or were edited."),
        click.Option(["--open", "play"], is_flag=True, help="Play the clip when it is done."),
    ],
)
