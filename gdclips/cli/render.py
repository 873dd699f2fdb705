"""`render`: a clip and its side files."""

import click

from gdclips.cli.progress import progress_display
from gdclips.cli.scene_command import SceneCommand, click_options
from gdclips.inputs.options import declared
from gdclips.studio.lessons import built_in
from gdclips.studio.request import Request

_OF_ONE_LESSON = ("name", "script", "audio", "timing", "without", "beats")


def _render(request: Request, force: bool, play: bool, storyboard: bool) -> None:
    """Make a clip, with captions, script, poster and record. `render all` makes every lesson."""
    from gdclips.studio.render import render, render_storyboard

    with progress_display() as bar_for:
        paths = render_storyboard(request, force) if storyboard else render(request, force, bar_for(request.stem))
    for path in paths:
        click.echo(path)
    if play:
        click.launch(str(paths[0].absolute()))


class _Render(SceneCommand):
    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name != "all":
            return super().get_command(ctx, cmd_name)
        shared = [name for name in declared(Request) if name not in _OF_ONE_LESSON]
        return self.command_for(
            cmd_name, "Every lesson, with its defaults.", built_in().values(), click_options(Request, shared)
        )


render = _Render(
    "render",
    _render,
    settings=declared(Request),
    extras=[
        click.Option(["--storyboard"], is_flag=True, help="Instead of the video, one sheet of all beats."),
        click.Option(["--force"], is_flag=True, help="Replace files that gdclips did not write, or were edited."),
        click.Option(["--open", "play"], is_flag=True, help="Play the clip when it is done."),
    ],
)
