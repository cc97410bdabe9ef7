"""Random events, judged by a record and a search that share no code with it."""

from collections import Counter
from random import Random

import pytest

from tests.support.local_tournament import LocalTournament, refused
from warband_core.errors import Illegal
from warband_core.tournament import actions as a
from warband_core.tournament.commands.importing import ImportPlayers
from warband_core.tournament.commands.players import Details
from warband_core.tournament.commands.rounds import PairNext
from warband_core.tournament.commands.sheet_rows import SignUp
from warband_core.tournament.parts import Outcome
from warband_core.tournament.referee.hard_rules import refusal, rematch_is_certain


class Day:
    def __init__(self, seed):
        self.random = Random(seed)
        self.event = LocalTournament(seed=seed, tiebreaks=["sos"])
        self.active, self.away, self.met = [], [], set()
        self.points, self.byes = Counter(), Counter()

    def do(self, command):
        return self.event.do(command, reason="A reason.").action

    def enter(self, count):
        action = self.do(ImportPlayers([SignUp(Details(f"Sam {self.event.seq}"))] * count))
        self.active += [each.player for each in action.players]

    def move(self, source, target, status):
        target.append(player := source.pop(self.random.randrange(len(source))))
        self.do(a.SetStatus(player, status))

    def come_and_go(self):
        while len(self.active) > 2 and self.random.random() < 0.4:
            self.move(self.active, self.away, "dropped")
        if self.away and self.random.random() < 0.3:
            self.move(self.away, self.active, "active")
        if self.random.random() < 0.25:
            self.enter(1)

    def can_pair(self, players):
        """Tries every way, until one works."""
        if not players:
            return True
        first, *rest = players
        return any(
            frozenset((first, other)) not in self.met
            and self.can_pair([player for player in rest if player != other])
            for other in rest
        )

    def can_rest(self, player):
        return self.can_pair([other for other in self.active if other != player])

    def is_possible(self):
        odd = len(self.active) % 2
        return any(map(self.can_rest, self.active)) if odd else self.can_pair(self.active)

    def keeps_the_rules(self, pairs):
        if any(frozenset(pair) in self.met for pair in pairs if pair[1]):
            return False
        for bye in (first for first, second in pairs if second is None):
            fresh = [p for p in self.active if not self.byes[p] and self.can_rest(p)]
            if fresh and (bye not in fresh or self.points[bye] > min(map(self.points.get, fresh))):
                return False
        return True

    def pair(self, pairs=None, override=False):
        action = self.do(PairNext(pairs, override=override))
        assert sorted(p for t in action.tables for p in t.players if p) == sorted(self.active)
        assert len({table.table for table in action.tables}) == (len(self.active) + 1) // 2
        return action

    def score(self, paired):
        for table in paired.tables:
            first, second = table.players
            winner = self.random.choice([first, second] * 3 + [None]) if second else first
            forfeit = self.random.random() < 0.1
            if second:
                outcome = Outcome(winner, dict.fromkeys(table.players, 0), forfeit)
                action = a.SetResult(paired.round, table.table, outcome)
                self.do(action)
                self.met.add(frozenset(table.players))
            self.byes[first] += second is None
            self.points.update([winner] * 3 if winner else () if forfeit else table.players)

    def rounds(self, size, count):
        self.enter(size)
        for _ in range(count):
            self.points.update(dict.fromkeys(self.active, 0))
            yield
            self.come_and_go()


@pytest.mark.parametrize("size", range(2, 41))
def test_the_system_breaks_no_hard_rule_that_could_be_met(size):
    # Small fields play on until they run out of opponents, where the rules are hardest to keep.
    for seed in range(12 if size <= 10 else 1):
        day = Day(size * 100 + seed)
        for _ in day.rounds(size, min(size + 1, 9)):
            if day.is_possible():
                paired = day.pair()
                assert day.keeps_the_rules([table.players for table in paired.tables])
            else:
                assert rematch_is_certain(day.event.state)
                with refused(Illegal, "cannot-pair", "no-rematch"):
                    day.pair()
                paired = day.pair(override=True)
            day.score(paired)


def test_pairs_by_hand_are_refused_exactly_when_they_break_a_hard_rule():
    verdicts = Counter()
    for seed in range(120):
        day = Day(seed)
        for _ in day.rounds(3 + seed % 7, 5):
            order = [*day.random.sample(day.active, len(day.active)), None]
            pairs = list(zip(order[::2], order[1::2], strict=False))
            try:
                paired, verdict = day.pair(pairs), "fine"
            except Illegal as error:
                paired, verdict, told = day.pair(pairs, override=True), error.rule, error.detail
                broken = day.event.state.rounds[-1].broken
                assert day.is_possible() or verdict == "no-rematch"
                assert told == refusal(broken, unavoidable=not day.is_possible()).detail
            assert (verdict == "fine") == day.keeps_the_rules(pairs)
            verdicts[verdict] += 1
            day.score(paired)
    assert verdicts.keys() == {"fine", "no-rematch", "no-second-bye", "lowest-bye"}
