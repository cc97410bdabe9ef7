"""Deciding who may hand in an army list, and open them all."""

from warband_core.errors import Illegal, Malformed, WrongMoment
from warband_core.game.setup import is_staff
from warband_core.tournament import actions as a
from warband_core.tournament.referee.requester import Requester
from warband_core.tournament.referee.roster import deadline_of, moment_of
from warband_core.tournament.state import State
from warband_core.tournament.tournament import Tournament


def is_list_fixed(state: State, name: str) -> bool:
    """Once it is open, or a league's game keeps it; unless the league lets lists change."""
    if state.settings.list_changes:
        return False
    tables = state.rounds[0].tables.values() if state.rounds else ()
    kept = any(table.arrangement and table.arrangement.lists.get(name) for table in tables)
    return kept or any(sealed.sealed in state.opened_lists for sealed in state.players[name].lists)


def may_submit_list(state: State, requester: Requester, name: str) -> None:
    state.player(name)
    settings = state.settings
    requester.need_staff("hand in a list", or_player=name)
    if not settings.lists:
        raise WrongMoment("no-lists", "This tournament does not collect army lists.")
    opened = is_list_fixed(state, name)
    deadline = deadline_of(settings)
    if opened or (deadline and moment_of(requester.at, "The time") > deadline):
        why = "Your list is open, or in a game" if opened else "The deadline for lists has passed"
        if not is_staff(requester.by):
            raise Illegal("list-deadline", f"{why}; only the organiser can change it now.")
        requester.need_reason("change a list after the deadline, or once it is open")


def submit_list(t: Tournament, requester: Requester, action: a.SubmitList) -> None:
    may_submit_list(t.state, requester, action.player)
    if action.as_text != bool(t.state.settings.text_lists):
        raise Malformed("malformed", "A list is plain text just where the settings say so.")


def open_lists(t: Tournament, requester: Requester, action: a.OpenLists) -> None:
    requester.need_organiser("open the lists")
