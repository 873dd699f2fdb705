"""`explore`: a page for students."""

import click

from gdclips.cli.progress import progress_display
from gdclips.cli.scene_command import SceneCommand
from gdclips.studio.request import Request
from gdclips.studio.unused import SETTINGS


def _explore(request: Request, force: bool, show: bool) -> None:
    """Write one web page on which students drag the learning rate and the start."""
    from gdclips.studio.render import explore

    with progress_display() as bar_for:
        (page,) = explore(request, force, bar_for(request.stem))
    click.echo(page)
    if show:
        click.launch(str(page.absolute()))


explore = SceneCommand(
    "explore",
    _explore,
    settings=SETTINGS["explore"],
    extras=[
        click.Option(["--force"], is_flag=True, help="Replace a page that gdclips did not write, or that was edited."),
        click.Option(["--open", "show"], is_flag=True, help="Open the page when it is done."),
    ],
)
