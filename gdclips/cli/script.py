"""`script`: the narration, to read or to edit."""

import logging
from dataclasses import replace
from pathlib import Path

import click

from gdclips.cli.scene_command import SceneCommand
from gdclips.inputs.errors import InputError
from gdclips.inputs.options import defaults, flag
from gdclips.narration import script_file
from gdclips.studio import record
from gdclips.studio.request import Request


def _script(request: Request, toml: bool, output: Path | None, force: bool) -> None:
    """Print the timed narration, or a file of its words to edit."""
    if output and output.exists() and not force:
        raise InputError(f"{output} is there already, and may hold your words. Choose another file, or pass --force.")
    if toml:
        timed = [
            name
            for name in ("pace", "audio", "voice", "describe", "beats", "fps")
            if getattr(request, name) != defaults(request)[name]
        ]
        if timed:
            logging.getLogger(__name__).warning("--toml has no use for: %s", ", ".join(map(flag, timed)))
        from gdclips.studio.picture.engine import ask_for_every_label, rehearse

        lesson, played = request.lesson, request
        if not request.script:
            played = replace(request, lang=script_file.built_in_words(lesson.words_path, request.lang).language)
        beat_ids = [written.id for written in rehearse(played)]
        ask_for_every_label(played)
        text = script_file.as_toml(lesson.name, lesson.cut, played.words, request.lang, beat_ids)
    else:
        from gdclips.studio.render import planned

        text = record.script(request, planned(request).beats)
    if output:
        output.write_text(text, encoding="utf-8")
    click.echo(output or text, nl=bool(output))


script = SceneCommand(
    "script",
    _script,
    settings=(
        "lang",
        "notation",
        "script",
        "pace",
        "audio",
        "voice",
        "describe",
        "timing",
        "without",
        "beats",
        "short",
        "quality",
        "fps",
    ),
    extras=[
        click.Option(["--toml"], is_flag=True, help="Print a file to edit and give to --script."),
        click.Option(["--output"], type=Path, metavar="FILE", help="Write it to this file, as UTF-8."),
        click.Option(["--force"], is_flag=True, help="Replace that file, if it is there."),
    ],
)
