"""What the pages say of a cut: what its rounds are called, and who went on from them."""

from functools import cached_property

from warband_core.rules.loading import contributions
from warband_core.tournament.matches import pairings
from warband_core.tournament.records import advancing, cut_rounds, to_be_paired
from warband_core.tournament.state import Round, State
from warband_core.tournament.story.ties import final_in_words
from warband_core.tournament.tables import Table, stage_of, stage_with
from warband_core.tournament.tournament import Tournament


class CutFacts:
    def __init__(self, t: Tournament, state: State) -> None:
        self._tournament, self._state = t, state
        self._seeds = state.cut.seeds if state.cut else ()

    @cached_property
    def systems(self) -> list[tuple[str, str]]:
        """The id and name of each that can pair a cut."""
        offered = contributions.pairing_systems(self._tournament.catalogue).values()
        return [(each.it.id, each.it.name) for each in offered if each.it.cut]

    def stage(self, number: int) -> str | None:
        """Such as "final" or "top 8", for a round of the cut. It may be the one still to come."""
        state = self._state
        if number <= len(state.rounds):
            round_ = state.round(number)
            return stage_of(round_.tables.values()) if round_.cut else None
        left = len(to_be_paired(state)) if state.cut else 0
        return stage_with(left) if left else None

    @cached_property
    def final(self) -> str | None:
        return final_in_words(self._tournament, self._state)

    def higher_seed(self, table: Table) -> str | None:
        """Who goes through if a table of the cut is drawn. One board of a match decides nothing."""
        rounds = cut_rounds(self._state) if table.has_game and not table.board else []
        if any(round_.tables.get(table.number) is table for round_ in rounds):
            return min(filter(None, table.entrants), key=self._seeds.index)
        return None

    def fates(self, through: int | None) -> dict[str, str]:
        """How far each entrant of the cut came."""
        fates: dict[str, str] = {}
        for round_ in cut_rounds(self._state, through):
            fates |= self._fates_in(round_)
        return fates

    def _fates_in(self, round_: Round) -> dict[str, str]:
        stage, fates = self.stage(round_.number), {}
        for pairing in pairings(self._state, round_):
            going_on = advancing(pairing, self._seeds)
            for entrant in pairing.paired:
                did = "in" if not pairing.result else "won" if entrant in going_on else "lost"
                within = " in" if pairing.result and stage != "final" else ""
                fates[entrant] = f"{did}{within} the {stage}"
        return fates
