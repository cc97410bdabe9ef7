"""A game from the service, and the commands run on archives made from it."""

import functools
import json
import random
from typing import NamedTuple
from unittest import mock

from click.testing import CliRunner

from tests.support.client import HostedGame, succeeded
from tests.support.forgery import Forgery, as_line, host_key
from warband_core.rules.loading.catalogue import Catalogue
from warband_service.cli import main

_INSTALLED = Catalogue.installed()
"""Finding the plugins takes longer than checking a game, and some tests check hundreds."""

ODD_VALUES = [None, True, -1, 0, 1, 7, 10**30, 1.5, "", "a", "b1", "judge", "host", "\x1b[2J{a1}",
              [], [[]], {}, {"sealed": "0" * 64}, {"type": "warband.x"}]  # fmt: skip


class Played(NamedTuple):
    game: HostedGame
    archive: bytes
    receipts: list[str]
    """By entry."""

    def forgery(self):
        return Forgery(self.archive, host_key(self.game.server))


@functools.cache
def played(server):
    """Entry 5 undoes entry 4, entries 6 and 7 ask and decline, and play goes on to a result."""
    game, receipts = HostedGame.create(server), {}

    def keep(view=None):
        page = succeeded(game.get("/log"))
        receipts[page["seq"]] = page["receipt"]
        return page["seq"] == 4

    game.play(seed=1, until=keep)
    last = game.entries()[4]["by"]
    for path, by, body in [
        ("/undo", last, {"reason": "Wrong zone"}),
        ("/undo", "a1", {"to": 0}),
        ("/undo/6/decline", "b1", {}),
    ]:
        succeeded(game.post(path, by, body))
        keep()
    game.play(seed=1, until=keep)
    keep()
    return Played(game, game.export(), list(receipts.values()))


def run(folder, command, archive, *flags):
    """What would be a traceback is raised."""
    (folder / "game.warband").write_bytes(archive)
    arguments = [command, str(folder / "game.warband"), *map(str, flags)]
    with mock.patch.object(Catalogue, "installed", _INSTALLED.extended):
        return CliRunner().invoke(main, arguments, catch_exceptions=False)


def with_damaged_bytes(archive, seed):
    dice, data = random.Random(seed), bytearray(archive)
    # Half of the damage goes to the ZIP's directory, which is at its end.
    at = dice.randrange(len(data) - 260 if seed % 2 else 0, len(data))
    data[at : at + dice.choice([1, 1, 1, 1, 4, 9999])] = dice.randbytes(dice.choice([1, 1, 1, 4]))
    return bytes(data)


def with_mutated_line(forgery, seed):
    """Signed again, after one value was replaced, dropped or taken from elsewhere in the log."""
    dice = random.Random(seed)
    seq, other = (dice.randrange(len(forgery.lines)) for _ in range(2))
    seq = seq if seed % 4 else 0
    entry = forgery.entry(seq)
    holder, key = _somewhere(entry, dice)
    donor, donated = _somewhere(forgery.entry(other), dice)
    holder[key] = dice.choice([*ODD_VALUES, *[donor[donated]] * 5])
    if dice.random() < 0.15:
        del holder[key]
    forgery.lines[seq] = as_line(entry)
    return seq, forgery.signed()


def _somewhere(value, dice):
    key = dice.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if "action" in value and dice.random() < 0.8:
        key = dice.choice(["action", "events"])
    if isinstance(value[key], dict | list) and value[key] and dice.random() < 0.85:
        return _somewhere(value[key], dice)
    return value, key


def printed(done):
    return json.loads(done.stdout)
