"""`build`: every clip of a course that is out of date."""

import sys
from pathlib import Path
from typing import Any

import click

from gdclips.cli.progress import progress_display
from gdclips.inputs.errors import InputError


@click.command()
@click.argument("course", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--out", type=Path, metavar="DIR", help="The folder for the files. By default, media beside COURSE.")
@click.option("--dry-run", is_flag=True, help="Only say what would be built, and why.")
@click.option("--force", is_flag=True, help="Replace files that gdclips did not write, or that were edited.")
@click.option("--join", is_flag=True, help="Also write the whole course as one video, or one deck, for each language.")
@click.option("--watch", is_flag=True, help="Build drafts, and again on every save.")
@click.option("--jobs", "-j", type=click.IntRange(1), metavar="N", help="The cores to use. By default, all.")
@click.option("--scheduler", metavar="ADDRESS", help="Render on the workers of this Dask scheduler.")
def build(course: Path, watch: bool, **options: Any) -> None:
    """Make the clips of a course file that are out of date."""
    from gdclips.course.build import Build

    if options["jobs"] and options["scheduler"]:
        raise InputError("--jobs is for this machine. With --scheduler, the workers' threads set the number.")
    builder = Build(course, lambda line: print(line, flush=True), drafts=watch, **options)

    def once() -> None:
        with progress_display() as bar_for:
            builder.run(bar_for)
        if watch:
            builder.warm_up()

    if watch:
        from gdclips.course import watch as watching

        watching.watch(course, once)
    once()
    if builder.problems:
        click.echo(f"Not up to date: {', '.join(builder.problems)}", err=True)
        sys.exit(1)
