"""`script`: the narration, to read or to edit."""

import click

from gdclips.cli.scene_command import SceneCommand
from gdclips.studio import record, script_file
from gdclips.studio.clip import Clip


def _script(clip: Clip, toml: bool) -> None:
    """Print the timed narration, or a file of its words to edit."""
    if toml:
        words = clip.words if clip.script else script_file.built_in_words(clip.lesson, clip.lang)
        text = script_file.as_toml(clip.lesson, words, clip.lang)
    else:
        from gdclips.studio.render import planned

        text = record.script(clip, planned(clip).beats)
    click.echo(text, nl=False)


script = SceneCommand(
    "script",
    _script,
    settings=("lang", "script", "pace", "audio", "voice", "timing", "beats", "quality", "fps"),
    extras=[click.Option(["--toml"], is_flag=True, help="Print a file to edit and give to --script.")],
)
