"""What the pages ask about teams, worked out once for each page."""

from functools import cached_property

from warband_core.tournament.lineups import is_present, lineups_in, usual_lineup
from warband_core.tournament.matches import Pairing, pairings
from warband_core.tournament.parts import Lineup
from warband_core.tournament.state import Round, State
from warband_core.tournament.story.warnings import teamless
from warband_core.tournament.tables import Table


class TeamFacts:
    def __init__(self, state: State, you: str | None) -> None:
        self._state, self._you = state, you
        self._matches: dict[int, dict[int, Pairing]] = {}

    @cached_property
    def of(self) -> dict[str, str]:
        """Each player's team. A team is its own."""
        teams = self._state.teams.items()
        return {who: name for name, team in teams for who in (name, *team.players)}

    @property
    def own(self) -> str | None:
        return self.of.get(self._you or "")

    @cached_property
    def teamless(self) -> list[str]:
        return teamless(self._state)

    @cached_property
    def present(self) -> set[str]:
        return {player for player in self._state.players if is_present(self._state, player)}

    @cached_property
    def with_room(self) -> list[str]:
        most = self._state.teaming.longest_roster if self._state.teaming else 0
        return [name for name, team in self._state.teams.items() if len(team.players) < most]

    def missing(self, team: str) -> int:
        """How many places would be empty if it were paired now."""
        return usual_lineup(self._state, team).count(None)

    def lineup(self, round_: Round, team: str) -> Lineup:
        return lineups_in(self._state, round_).get(team, ())

    def unfinished(self, through: int | None) -> dict[str, list[Pairing]]:
        """By team, the matches that have only some of their results, and so are in no standings."""
        found: dict[str, list[Pairing]] = {}
        for round_ in self._state.rounds[:through]:
            for match in pairings(self._state, round_) if not round_.cut else ():
                if match.awaits_result and any(table.result for table in match.tables):
                    for team in match.paired:
                        found.setdefault(team, []).append(match)
        return found

    def match_at(self, round_: Round, table: Table) -> Pairing:
        if round_.number not in self._matches:
            self._matches[round_.number] = {m.number: m for m in pairings(self._state, round_)}
        return self._matches[round_.number][table.pairing]
