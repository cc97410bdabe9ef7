"""Reading an army list as a tournament does, without the tournament."""

from warband_core import LocalGame, Refusal
from warband_rules.first_blood import deployment as first_blood
from warband_rules.warband import deployment as warband
from warband_service.sheets.army_lists import read_army_list


def read(game, file, rules=first_blood):
    """`file` is text, bytes, or the data of a document."""
    if isinstance(file, dict):
        return rules.read_list(game.view(), file, ())
    return rules.read_list(
        game.view(), *read_army_list(file.encode() if isinstance(file, str) else file)
    )


def read_units(file, units=1):
    game = LocalGame(["warband"], options={"warband": {"units_per_player": units}})
    return game, read(game, file, warband)


def cards_of(reading):
    """A First Blood list: the packs' profiles by id, and others as name, points and Warriors."""
    assert not isinstance(reading, Refusal), reading.detail
    [muster] = reading.actions
    return [
        each if isinstance(each, str) else (each["name"], each["points"], each["warriors"])
        for each in muster["profiles"]
    ]
