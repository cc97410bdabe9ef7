"""The pages of the manual that are made from the code."""

from tests.support.reference import commands, events, hooks, routes

GENERATED = {
    "reference/commands.md": commands,
    "reference/events.md": events,
    "reference/routes.md": routes,
    "authors/hooks.md": hooks,
}
COMMAND = "python -m tests.support.reference"


def generated(name):
    return f"<!-- Do not edit. Made from the code by: {COMMAND} -->\n{GENERATED[name].reference()}"
