"""Commands of the form `VERB SCENE [options]`, whose options come from the scene's own declaration."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import click

from gdclips.inputs.errors import InputError
from gdclips.inputs.options import Option, declared, defaults, flag
from gdclips.studio import lessons
from gdclips.studio.inheriting import with_inherited
from gdclips.studio.request import Request
from gdclips.studio.unused import SETTINGS


class SceneCommand(click.Group):
    """Calls `action(request, **extras)`. `settings` names the options of Request that the verb takes."""

    def __init__(
        self, name: str, action: Callable[..., None], settings: Iterable[str] = (), extras: Sequence[click.Option] = ()
    ) -> None:
        super().__init__(
            name,
            help=f"{action.__doc__}\n\nSCENE is a name from this list, or the path of your own .py file. "
            f"`{name} SCENE --help` shows the options.",
            subcommand_metavar="SCENE [OPTIONS]",
            options_metavar="",
        )
        self.action, self.extras = action, list(extras)
        self.settings = click_options(Request, settings)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and args[0].startswith("-") and args[0] not in ctx.help_option_names:
            raise InputError(f"The scene comes first, as in: {self.name} learning_rate {' '.join(args[:2])}")
        return super().parse_args(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Scenes"):
            formatter.write_dl([(name, lesson.summary) for name, lesson in lessons.built_in().items()])

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        lesson = lessons.find(cmd_name)
        return self.command_for(cmd_name, lesson.summary, [lesson], click_options(lesson.params_class) + self.settings)

    def command_for(
        self, name: str, help: str, chosen: Iterable[lessons.Lesson], options: list[click.Option]
    ) -> click.Command:
        def call(**values: Any) -> None:
            extras = {extra.name or "": values.pop(extra.name or "") for extra in self.extras}
            given = {name: value for name, value in values.items() if value}
            settings = (
                SETTINGS["storyboard"] if extras.get("storyboard") else [each.name or "" for each in self.settings]
            )
            for request in [Request.of(lesson, with_inherited(lesson, given, settings)) for lesson in chosen]:
                self.action(request, **extras)

        return click.Command(name, callback=call, params=[*options, *self.extras], help=help)


def click_options(owner: type, names: Iterable[str] | None = None) -> list[click.Option]:
    """Click only collects text. Any option may repeat here, so that a repeat is refused, not dropped."""
    options = declared(owner)
    wanted = options if names is None else names
    return [_click_option(name, options[name], defaults(owner)[name]) for name in wanted]


def _click_option(name: str, option: Option, default: object) -> click.Option:
    help = option.help
    if option.most > 1:
        help += f" Give up to {option.most}."
    if default:
        help += f"  [default: {default}]"
    flags = [option.short, flag(name)] if option.short else [flag(name)]
    if option.metavar:
        return click.Option([*flags, name], help=help, multiple=True, metavar=option.metavar)
    return click.Option([*flags, name], help=help, is_flag=True)
