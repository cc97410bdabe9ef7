"""A tournament from an archive, kept read-only."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import takewhile

from msgspec.structs import replace

from warband_core.log.entry import latest_time
from warband_core.rules.interface.hooks import hookimpl
from warband_core.rules.interface.tournaments import Entrant, Measure, Ranking, Tiebreak
from warband_core.rules.loading import contributions
from warband_core.tournament.events import Ranked
from warband_core.tournament.state import Round
from warband_core.tournament.tables import Clock
from warband_core.tournament.tournament import Tournament
from warband_core.tournament.versions import unaccepted_changes
from warband_core.wording import listed
from warband_service.hosting.imported_ids import id_beside
from warband_service.hosting.kinds.game import HostedGame
from warband_service.hosting.kinds.tournament import HostedTournament
from warband_service.store.contract import Label

SIGNED_ORDER = "signed-order"


class ImportedTournament(HostedTournament):
    """Its state is fitted to this host once, so that routes and pages read it like any other.

    Tables name their games by the ids that they have here, clocks stand still, and tiebreaks that
    this host lacks give way to the order that was signed. Audits and exports read only the log.
    """

    def __init__(self, log_id: str, label: Label, subject: Tournament, checkpoint: str) -> None:
        super().__init__(log_id, label, subject, checkpoint)
        state = subject.state
        self.logged_ids = {self.id_here(game): game for game in state.games()}
        """Each game's id in the logs, by its id here."""
        subject.state = replace(
            state,
            rounds=self._as_kept(state.rounds),
            withdrawn=self._as_kept(state.withdrawn),
            replaced=self._as_kept(state.replaced),
        )
        self.caveats = _do_without_missing_tiebreaks(subject)

    def id_here(self, game: str) -> str:
        return id_beside(self.id, HostedGame.kind, game)

    def now(self, not_before: str = "") -> str:
        return latest_time(self.subject.entries)

    def _as_kept(self, rounds: Sequence[Round]) -> tuple[Round, ...]:
        return tuple(
            replace(
                each,
                clock=Clock(each.clock.left_at(self.now())),
                tables={
                    number: replace(table, game=table.game and self.id_here(table.game))
                    for number, table in each.tables.items()
                },
            )
            for each in rounds
        )


class SignedOrder:
    """A plugin whose one tiebreak is a ranking that the other host signed."""

    def __init__(self, players: Sequence[str]) -> None:
        self._places = {player: len(players) - n for n, player in enumerate(players)}

    @hookimpl
    def tiebreaks(self) -> list[Tiebreak]:
        summary = "The order that the tournament's own host signed, by tiebreaks that are not here."
        return [
            Tiebreak(id=SIGNED_ORDER, name="Signed order", summary=summary, measure=self._ahead)
        ]

    def _ahead(self, _: Ranking, entrant: Entrant, tied: Sequence[Entrant]) -> Measure:
        own = self._places.get(entrant.id, 0)
        behind = sum(self._places.get(other.id, 0) < own for other in tied)
        return Measure(Fraction(behind), f"Signed as ahead of {behind} of those level with them")


def _do_without_missing_tiebreaks(t: Tournament) -> list[str]:
    """Gives what a reader of the standings must then be told."""
    changed = {change.now.name for change in unaccepted_changes(t)}
    offered = contributions.tiebreaks(t.catalogue)
    usable = {name for name, each in offered.items() if each.plugin not in changed}
    if not (missing := [name for name in t.state.tiebreaks if name not in usable]):
        return []
    tiebreaks = tuple(takewhile(usable.__contains__, t.state.tiebreaks))
    ties = "Players who are level may not be in their true order."
    rankings = [e.players for entry in t.entries for e in entry.events if isinstance(e, Ranked)]
    if t.state.finished and rankings:
        t.catalogue = t.catalogue.extended(objects=[SignedOrder(rankings[-1])])
        tiebreaks += (SIGNED_ORDER,)
        ties = "Players who are level stand in the final order that its host signed."
    t.state = replace(t.state, tiebreaks=tiebreaks)
    return [f"This host cannot work out {listed(missing)} as the tournament did. {ties}"]
