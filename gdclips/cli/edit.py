"""`edit`: a course in the browser."""

import signal
import webbrowser
from itertools import count
from pathlib import Path

import click

from gdclips.inputs.errors import InputError


@click.command()
@click.argument("course", type=click.Path(dir_okay=False, path_type=Path), required=False)
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="By default, any that is free.")
@click.option("--no-open", is_flag=True, help="Only print the address.")
def edit(course: Path | None, port: int, no_open: bool) -> None:
    """Edit a course in the browser. With no file, start a new one."""
    from gdclips.editor.server import Editor

    if course is None:
        folders = (Path(f"course-{number}" if number > 1 else "course") for number in count(1))
        course = next(folder for folder in folders if not folder.exists()) / "course.toml"
    if course.suffix.lower() != ".toml":
        raise InputError(f"A course file's name ends in .toml, and {course} does not.")
    editor = Editor(course, port)
    click.echo(editor.address)
    opening = "Editing" if course.exists() else "A new course will be saved as"
    click.echo(f"{opening} {course}. Every change is saved at once. Ctrl-C stops.", err=True)
    if not no_open:
        webbrowser.open(editor.address)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that its helpers are closed too.
    editor.serve()
