"""`script`: the narration, to read or to edit."""

from dataclasses import replace

import click

from gdclips.cli.scene_command import SceneCommand
from gdclips.narration import script_file
from gdclips.studio import record
from gdclips.studio.request import Request


def _script(request: Request, toml: bool) -> None:
    """Print the timed narration, or a file of its words to edit."""
    if toml:
        from gdclips.studio.picture.engine import rehearse

        words = request.words if request.script else script_file.built_in_words(request.lesson.words_path, request.lang)
        beat_ids = [written.id for written in rehearse(replace(request, lang=words.language))]
        text = script_file.as_toml(request.lesson.name, words, request.lang, beat_ids)
    else:
        from gdclips.studio.render import planned

        text = record.script(request, planned(request).beats)
    click.echo(text, nl=False)


script = SceneCommand(
    "script",
    _script,
    settings=("lang", "notation", "script", "pace", "audio", "voice", "timing", "beats", "short", "quality", "fps"),
    extras=[click.Option(["--toml"], is_flag=True, help="Print a file to edit and give to --script.")],
)
