"""Entering players and judges, and handing in lists. Names and lists are sealed here."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from warband_core.decoding import holds_email_address, one_line
from warband_core.errors import Illegal, Malformed
from warband_core.game.start import LONGEST_NAME
from warband_core.tournament import actions as a
from warband_core.tournament.commands.drafting import Drafting
from warband_core.tournament.games import check_list
from warband_core.tournament.referee.roster import may_submit_list, next_judge, next_players
from warband_core.tournament.tournament import Tournament


class Details(NamedTuple):
    name: str
    club: str | None = None
    faction: str | None = None


class SignUp(NamedTuple):
    """A row of a sign-up sheet."""

    details: Details
    player: str | None = None
    """An id such as `p7`, in a sheet that was exported from a tournament."""


class EnterPlayer(NamedTuple):
    details: Details


class ImportPlayers(NamedTuple):
    """Enter those who are not yet entered, so that importing twice adds nobody twice."""

    rows: Sequence[SignUp]
    preview: bool = False
    """Only see whether it would be refused."""


class CorrectPlayer(NamedTuple):
    player: str
    details: Details


class HandInList(NamedTuple):
    player: str
    army_list: Mapping[str, Any]


class AppointJudge(NamedTuple):
    name: str


Command = EnterPlayer | ImportPlayers | CorrectPlayer | HandInList | AppointJudge


def enter_player(drafting: Drafting, command: EnterPlayer) -> a.Register:
    return _register(drafting, [command.details])


def import_players(drafting: Drafting, command: ImportPlayers) -> a.Register | None:
    drafting.requester.need_staff("import players")
    if not (people := not_yet_entered(drafting.tournament, command.rows)):
        return None
    action = _register(drafting, people)
    if command.preview:
        drafting.finish(action)
        return None
    return action


def correct_player(drafting: Drafting, command: CorrectPlayer) -> a.EditPlayer:
    return a.EditPlayer(_sealed_person(drafting, *command))


def hand_in_list(drafting: Drafting, command: HandInList) -> a.SubmitList:
    tournament, player = drafting.tournament, command.player
    may_submit_list(tournament.state, drafting.requester, player)
    try:
        actions = check_list(tournament, command.army_list, drafting.notary)
    except (Illegal, Malformed) as refusal:
        refusal.detail = refusal.detail.replace("{a1}", f"{{{player}}}")
        raise
    return a.SubmitList(player, drafting.sealer.seal("list", actions, player))


def appoint_judge(drafting: Drafting, command: AppointJudge) -> a.AddJudge:
    judge, name = next_judge(drafting.tournament.state), _tidy(command.name, "name")
    return a.AddJudge(judge, drafting.sealer.seal(f"judges/{judge}", name))


def not_yet_entered(tournament: Tournament, rows: Sequence[SignUp]) -> list[Details]:
    """The rows that are none of the tournament's players. No player answers for two rows."""
    text, players = tournament.log.text, tournament.state.players
    clubs = {name: (text(p.person.club) or "").casefold() for name, p in players.items()}
    by_name: dict[str, list[str]] = {}
    for player_id, player in players.items():
        known = {text(seal) for seal in (player.person.name, *player.earlier_names)}
        for name in {name.casefold() for name in (*known, tournament.name_of(player_id)) if name}:
            by_name.setdefault(name, []).append(player_id)
    # Two people may share a name, so the surest matches are made first.
    tests: list[Callable[[SignUp, str], bool]] = [
        lambda row, player: row.player == player,
        lambda row, player: (row.details.club or "").casefold() == clubs[player],
        lambda row, player: not row.details.club or not clubs[player],
    ]
    unmatched = dict(enumerate(rows))
    taken: set[str] = set()
    for test in tests:
        for index, row in list(unmatched.items()):
            namesakes = by_name.get(row.details.name.casefold(), ())
            if same := next((p for p in namesakes if p not in taken and test(row, p)), None):
                del unmatched[index]
                taken.add(same)
    return [row.details for row in unmatched.values()]


def _register(drafting: Drafting, people: Sequence[Details]) -> a.Register:
    ids = next_players(drafting.tournament.state, len(people))
    persons = [_sealed_person(drafting, *each) for each in zip(ids, people, strict=True)]
    return a.Register(
        tuple(
            a.Entering(p.player, p.name, p.club, p.faction, draw=_draw(drafting)) for p in persons
        )
    )


def _draw(drafting: Drafting) -> int:
    return int.from_bytes(drafting.notary.random(16)) % 10**12


def _sealed_person(drafting: Drafting, player: str, details: Details) -> a.Person:
    seals = {}
    for part, typed in details._asdict().items():
        if part == "name" or (typed and typed.strip()):
            seals[part] = drafting.sealer.seal(f"players/{player}/{part}", _tidy(typed, part))
    return a.Person(player, **seals)


def _tidy(typed: str, part: str) -> str:
    """A name, club or faction, as it is kept."""
    text = one_line(typed, f"The {part}", LONGEST_NAME)
    if holds_email_address(text):
        detail = f"The {part} holds an e-mail address, which never enters the log."
        raise Malformed("malformed", f"{detail} Leave it out.")
    return text
