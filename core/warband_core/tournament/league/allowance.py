"""Who may still play whom in a league.

A game counts towards a player's most games only once they have taken it up themselves, or staff
arranged it, so that nobody can use up another's.
"""

from collections import Counter
from typing import Literal, NamedTuple

from warband_core.errors import WrongMoment
from warband_core.tournament.state import State
from warband_core.tournament.tables import Table
from warband_core.wording import how_many


class Obstacle(NamedTuple):
    """Why a game cannot be arranged."""

    code: Literal["not-active", "most-games", "most-against", "no-list"]
    text: str
    """With `{p1}` for a name."""

    def refusal(self) -> WrongMoment:
        return WrongMoment(self.code, f"{self.text}. {_FIXES[self.code]}.")


_FIXES = {
    "not-active": "Staff can change that on the player's page",
    "most-games": "Call off a game that will not be played. The organiser can raise the limit",
    "most-against": "Choose another opponent. The organiser can raise the limit",
    "no-list": "Both lists must be in first",
}


class Allowances:
    """A league's games, counted once for any number of questions."""

    def __init__(self, state: State) -> None:
        self._state = state
        self.tables = [*state.rounds[0].tables.values()] if state.rounds else []
        self.used = Counter(p for t in self.tables if t.arrangement for p in t.arrangement.agreed)
        self._met = Counter(frozenset(table.players) for table in self.tables)

    def games_between(self, one: str, other: str) -> int:
        return self._met[frozenset((one, other))]

    def open_between(self, one: str, other: str, by: str) -> Table | None:
        """The game that `by` must mean. One that waits for somebody else holds up no other."""
        waiting = (t for t in self.tables if t.awaits_result and not (t.dispute or by in t.reports))
        return next((table for table in waiting if {*table.players} == {one, other}), None)

    def spent(self, player: str, more: int = 1) -> Obstacle | None:
        most = self._state.settings.most_games
        if most and self.used[player] + more > most:
            games = how_many(most, "game")
            text = f"{{{player}}} has played or agreed to {games}, the most allowed"
            return Obstacle("most-games", text)
        return None

    def met_enough(self, one: str, other: str, more: int = 1) -> Obstacle | None:
        most = self._state.settings.most_against
        if most and self.games_between(one, other) + more > most:
            games = how_many(most, "game")
            text = f"{{{one}}} and {{{other}}} have had {games} together, the most allowed"
            return Obstacle("most-against", text)
        return None

    def of_player(self, name: str, by_staff: bool) -> Obstacle | None:
        player, settings = self._state.players[name], self._state.settings
        if player.status != "active":
            out = "has dropped out" if player.status == "dropped" else "is disqualified"
            return Obstacle("not-active", f"{{{name}}} {out}")
        if settings.check_in and not player.checked_in:
            return Obstacle("not-active", f"{{{name}}} has not checked in")
        # Or one could read the other's list, and only then write one's own.
        if settings.lists and not (player.lists or by_staff):
            return Obstacle("no-list", f"{{{name}}} has not handed in a list")
        return self.spent(name)

    def between(self, one: str, other: str, by_staff: bool) -> Obstacle | None:
        own = self.of_player(one, by_staff) or self.of_player(other, by_staff)
        return own or self.met_enough(one, other)

    def short_of_games(self) -> list[str]:
        """Who cannot reach the most games, even if everybody with one to spare plays them."""
        most, against = self._state.settings.most_games, self._state.settings.most_against
        if not most:
            return []
        active = (name for name, each in self._state.players.items() if each.status == "active")
        spare = {name: most - self.used[name] for name in active if self.used[name] < most}
        arranged = Counter(player for table in self.tables for player in table.seated)

        def can_reach(player: str) -> bool:
            wanted = most - arranged[player]
            for other in spare:
                if wanted > 0 and other != player:
                    left = against - self.games_between(player, other) if against else most
                    wanted -= max(0, min(spare[other], left))
                if wanted <= 0:
                    break
            return wanted <= 0

        return [player for player in spare if not can_reach(player)]
