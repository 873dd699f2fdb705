"""The commands: each parses, calls the studio, and prints."""

import io
import logging
import os
import sys
from typing import Any

import click

import gdclips
from gdclips.cli.build import build
from gdclips.cli.check import check
from gdclips.cli.edit import edit
from gdclips.cli.explore import explore
from gdclips.cli.render import render
from gdclips.cli.script import script
from gdclips.cli.trace import trace
from gdclips.inputs.errors import InputError
from gdclips.inputs.files import is_a_closed_pipe
from gdclips.studio.cores import spare_the_collector
from gdclips.studio.lessons import built_in
from gdmath import ProblemError, VerificationError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (InputError, ProblemError) as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(2)
        except VerificationError as error:
            raise click.ClickException(f"The run failed its own check, so it is not shown. {error}") from None
        except OSError as error:
            if is_a_closed_pipe(error):
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or the last flush would fail too.
                ctx.exit(1)
            raise click.ClickException(str(error)) from None


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        print(record.getMessage(), file=sys.stderr, flush=True)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120})
@click.version_option(gdclips.__version__, prog_name="gdclips")
def main() -> None:
    """Lecture clips on gradient descent. Start with: render learning_rate"""
    spare_the_collector()
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # Windows would otherwise fail on α in a redirected script.
            stream.reconfigure(encoding="utf-8")
    notices = logging.getLogger("gdclips")
    notices.handlers = [_Notices()]
    notices.propagate = False


@main.command("list")
def list_scenes() -> None:
    """List the scenes."""
    lessons = built_in()
    width = max(map(len, lessons))
    for name, lesson in lessons.items():
        click.echo(f"{name:{width}}  {lesson.summary}")


main.add_command(render)
main.add_command(explore)
main.add_command(trace)
main.add_command(check)
main.add_command(script)
main.add_command(build)
main.add_command(edit)
