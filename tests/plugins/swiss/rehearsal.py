"""A tournament with no log: just enough of one to give a pairing system its fields."""

from dataclasses import replace
from fractions import Fraction
from random import Random

from warband_core import Entrant, Field, Meeting

POINTS = {"win": Fraction(3), "draw": Fraction(1), "loss": Fraction(0)}


class Rehearsal:
    def __init__(self, players, seed=0, clubs=0):
        self.random, self.clubs = Random(seed), clubs
        self.entrants, self.away, self.round = {}, set(), 1
        for _ in range(players):
            self.enter()

    def enter(self):
        id = f"p{len(self.entrants) + 1}"
        club = f"club {self.random.randrange(self.clubs)}" if self.clubs else None
        self.entrants[id] = Entrant(id, club=club)

    def churn(self):
        """Perhaps a drop, a return and a late entry."""
        here = [id for id in self.entrants if id not in self.away]
        if len(here) > 2 and self.random.random() < 0.4:
            self.away.add(self.random.choice(here))
        if self.away and self.random.random() < 0.2:
            self.away.remove(self.random.choice(sorted(self.away)))
        if self.random.random() < 0.2:
            self.enter()

    def field(self):
        here = [player for player in self.entrants.values() if player.id not in self.away]
        here.sort(key=lambda player: (-player.points, self.random.random()))
        return Field(self.round, tuple(here), (), Random(self.random.random()))

    def play(self, pairs):
        """One game in ten is drawn."""
        for table, (a, b) in enumerate(pairs, 1):
            if b is None:
                self._record(a, table, None, "win", None, False)
                continue
            luck = self.random.random()
            results = (
                ("draw", "draw") if luck < 0.1 else ("win", "loss")[:: 1 if luck < 0.55 else -1]
            )
            gap = self.entrants[a].points - self.entrants[b].points
            self._record(a, table, b, results[0], "a", gap > 0)
            self._record(b, table, a, results[1], "b", gap < 0)
        self.round += 1
        return pairs

    def _record(self, id, table, opponent, result, side, down):
        kind, player = "played" if opponent else "bye", self.entrants[id]
        meeting = Meeting(
            self.round, table, opponent, kind, result, POINTS[result], 0, 0, side, down
        )
        points = player.points + meeting.points
        self.entrants[id] = replace(
            player, meetings=(*player.meetings, meeting), earned=points, points=points
        )


def rematches(field, pairs):
    met = {player.id: player.met for player in field.players}
    return sum(b in met[a] for a, b in pairs)


def assert_all_play_once(field, pairs):
    assert sorted(id for pair in pairs for id in pair if id) == sorted(p.id for p in field.players)
    assert all(a and b for a, b in pairs[: len(field.players) // 2])


def all_rounds(ids):
    """Every way to pair them, with one bye if they are odd."""
    if len(ids) % 2:
        ids = [*ids, None]
    if not ids:
        yield []
    for other in ids[1:]:
        for rest in all_rounds([id for id in ids[1:] if id != other]):
            yield [(ids[0], other), *rest]


def flaws(field, pairs):
    """Rematches, squared gaps, second pair-downs, clubmates and side clashes: the worst first."""
    by_id = {player.id: player for player in field.players}
    games = [sorted((by_id[a], by_id[b]), key=lambda p: -p.points) for a, b in pairs if b]
    return (
        rematches(field, pairs),
        sum((p.points - q.points) ** 2 for p, q in games),
        sum(p.points > q.points and any(m.paired_down for m in p.meetings) for p, q in games),
        sum(field.round == 1 and p.club is not None and p.club == q.club for p, q in games),
        sum(_due(p) is not None and _due(p) == _due(q) for p, q in games),
    )


def _due(player):
    sides = [meeting.side for meeting in player.meetings if meeting.side]
    return min("ab", key=lambda side: (sides.count(side), side == sides[-1])) if sides else None
