"""Every command and flag, as `--help` gives them."""

import inspect

import click

from tests.support.reference.source import one_line, page, paragraphs
from warband_service.cli import main

HEAD = """\
# Commands

Every command, with its flags and environment variables, as `--help` gives them. A flag overrides \
its variable. [Running a host](../operators/running.md) shows the usual ones at work."""


def reference():
    top = click.Context(main, info_name="warband", show_default=True)
    return page(HEAD, *paragraphs(main.help)[1:], *sections(top))


def sections(context):
    command = context.command
    if isinstance(command, click.Group):
        for name, each in sorted(command.commands.items()):
            yield from sections(click.Context(each, context, name))
        return
    usage = " ".join([context.command_path, *command.collect_usage_pieces(context)])
    yield from (f"## `{context.command_path}`", f"`{usage}`")
    yield from paragraphs(inspect.cleandoc(command.help))
    if flags := [each for each in command.params if isinstance(each, click.Option)]:
        rows = [f"| {' | '.join(cells(flag, context))} |" for flag in flags if not flag.hidden]
        yield "\n".join(["| Flag | Meaning | Default | Variable |", "|---|---|---|---|", *rows])


def cells(flag, context):
    spelt = flag.get_help_record(context)[0].replace("INTEGER RANGE", "INTEGER")
    default = flag.get_help_extra(context).get("default")
    told = code(spelt), one_line(flag.help), code(default), code(flag.envvar)
    return [cell.replace("|", "\\|") for cell in told]


def code(text):
    return f"`{text}`" if text else ""
