"""Entering players and judges. Their names are sealed here."""

from collections.abc import Sequence
from typing import NamedTuple

from warband_core.decoding import holds_email_address, one_line
from warband_core.errors import Malformed, WrongMoment
from warband_core.game.start import LONGEST_NAME
from warband_core.tournament import actions as a
from warband_core.tournament.commands.drafting import Drafting
from warband_core.tournament.commands.team_wishes import Wish, place, rosters_of
from warband_core.tournament.parts import Entering, Person
from warband_core.tournament.referee.roster import next_judge, next_players
from warband_core.tournament.story.phrases import some_players


class Details(NamedTuple):
    name: str
    club: str | None = None
    faction: str | None = None


class EnterPlayer(NamedTuple):
    details: Details
    team: str | None = None
    """The name of the team that they join, which is made if need be."""
    partner: str | None = None
    """The name of a second player, who is entered in the same team."""


class CorrectPlayer(NamedTuple):
    player: str
    details: Details


class AppointJudge(NamedTuple):
    name: str


Command = EnterPlayer | CorrectPlayer | AppointJudge


def enter_player(drafting: Drafting, command: EnterPlayer) -> a.Register:
    t, (details, team, partner) = drafting.tournament, command
    people = [details]
    if partner and partner.strip():
        drafting.requester.need_staff("enter a partner")
        people.append(Details(tidy_name(partner, "partner's name")))
    new = entering(drafting, people)
    called = tidy_name(team, "team's name") if team and team.strip() else None
    if not (called or new[1:]):
        return a.Register(new)
    placing = place(t, t.state, [Wish(each.player, called or 0) for each in new], t.seq)
    if placing.denied:
        full = placing.full[0]
        room = "for two more" if new[1:] else "left"
        detail = (
            f"There is no room {room} in {{{full}}}, with {some_players(t.state.members(full))}."
        )
        raise WrongMoment("team-full", f"{detail} Change `team`, or leave it empty.")
    return a.Register(new, teams=rosters_of(drafting, placing))


def correct_player(drafting: Drafting, command: CorrectPlayer) -> a.EditPlayer:
    return a.EditPlayer(sealed_person(drafting, *command))


def appoint_judge(drafting: Drafting, command: AppointJudge) -> a.AddJudge:
    judge, name = next_judge(drafting.tournament.state), tidy_name(command.name, "name")
    return a.AddJudge(judge, drafting.sealer.seal(f"judges/{judge}", name))


def entering(drafting: Drafting, people: Sequence[Details]) -> tuple[Entering, ...]:
    ids = next_players(drafting.tournament.state, len(people))
    persons = [sealed_person(drafting, *each) for each in zip(ids, people, strict=True)]
    return tuple(
        Entering(p.player, p.name, p.club, p.faction, draw=_draw(drafting)) for p in persons
    )


def _draw(drafting: Drafting) -> int:
    return int.from_bytes(drafting.notary.random(16)) % 10**12


def sealed_person(drafting: Drafting, player: str, details: Details) -> Person:
    seals = {}
    for part, typed in details._asdict().items():
        if part == "name" or (typed and typed.strip()):
            seals[part] = drafting.sealer.seal(f"players/{player}/{part}", tidy_name(typed, part))
    return Person(player, **seals)


def tidy_name(typed: str, part: str) -> str:
    """A name, club or faction, as it is kept."""
    text = one_line(typed, f"The {part}", LONGEST_NAME)
    if holds_email_address(text):
        detail = f"The {part} holds an e-mail address, which never enters the log."
        raise Malformed("malformed", f"{detail} Leave it out.")
    return text
