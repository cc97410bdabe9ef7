"""On random tables, the referee agrees with the brute force of `ruler`."""

import functools
import json
import math
import random
import re
from collections import Counter

import pytest

from tests.plugins.first_blood import ruler
from tests.plugins.first_blood.table import Table, circle, polygon
from warband_core import Illegal
from warband_core.game.actions import Request
from warband_core.game.referee.play import check_only
from warband_rules.first_blood import State
from warband_rules.first_blood.events import SetAside

T = 24
GRID = [(x / 4, y / 4) for y in range(4 * T + 1) for x in range(4 * T + 1)]
ELBOW = [(0, 0), (16, 0), (16, 6), (6, 6), (6, 16), (0, 16)]
ZONES = {
    "elbows": {"a": ELBOW, "b": [(T - x, T - y) for x, y in ELBOW]},
    "feud": {"a": ruler.rectangle(6, 12, 12, 24, 0), "b": ruler.rectangle(18, 12, 12, 24, 0)},
}


def random_piece(rng):
    x, y = round(rng.uniform(4, 20), 2), round(rng.uniform(4, 20), 2)
    zonal, kind = rng.random() < 0.15, rng.randrange(3)
    if kind == 0:
        return circle(x, y, round(rng.uniform(0.3, 3), 2), zonal)
    if kind == 1:
        size = {"width": round(rng.uniform(0.2, 4), 2), "depth": round(rng.uniform(1, 6), 2)}
        turned = {"angle": rng.randrange(360), "zonal": zonal}
        return {"shape": "rectangle", "x": x, "y": y, **size, **turned}
    star = [
        (rng.uniform(2.5, 4) if n % 2 else rng.uniform(0.5, 1), n * math.pi / 4) for n in range(8)
    ]
    corners = [(round(x + r * math.cos(a), 2), round(y + r * math.sin(a), 2)) for r, a in star]
    return polygon(*corners, zonal=zonal)


def jitter(rng, point, spread):
    return tuple(round(at + rng.uniform(-spread, spread), 2) for at in point)


class Survey:
    """One random game, in which the ruler predicts the referee's answer to every attempt."""

    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        scenario = list(ZONES)[seed % 2]
        self.zones, self.size = (
            ZONES[scenario],
            [(2.5, 3.5), (4.3, 5), (5, 5), (1, 4.7)][seed // 2 % 4],
        )
        self.grids = {s: [p for p in GRID if ruler.contains(self.zones[s], p)] for s in "ab"}
        pieces = [random_piece(rng) for _ in range(6)]
        self.terrain = [ruler.shape_of(piece) for piece in pieces if not piece["zonal"]]
        self.table = Table(scenario=scenario, table=T, terrain=pieces, card_size=self.size)
        kinds = [(20, 12), (27, 8), (40, 14), (54, 5), (80, 3), (150, 2)]
        profiles = [{"name": "X", "points": 1, "base_mm": mm, "warriors": n} for mm, n in kinds]
        self.table.prepare(rng.sample(profiles, 4), rng.sample(profiles, 4))
        self.cards, self.bases, self.seen = {}, [], Counter()

    def attempt(self, side, verb, **fields):
        """The refusal, if any. It is only checked: to play it would search for the next offers."""
        game = self.table.game._game
        action = game.codec.action(json.dumps({"type": f"first-blood.{verb}", **fields}).encode())
        try:
            check_only(game, Request(f"{side}1", action))
        except Illegal as refusal:
            return refusal
        return None

    def solids(self, lifted=None):
        return [*self.terrain, *self.bases, *(c for i, c in self.cards.items() if i != lifted)]

    def enemies(self, side):
        return [card for name, card in self.cards.items() if name[0] != side]

    def limit(self, side):
        return ruler.allowed_gap(
            self.grids[side], self.size, self.zones[side], self.solids(), self.enemies(side)
        )

    def place_a_card(self, side):
        rng, limit, offers = self.rng, self.limit(side), self.table.offers(side)
        assert self.table.state.reduced_gap == (None if limit == 9 else limit)
        self.seen["reduced gap"] += limit < 9
        profile = offers[0].action.profile
        offered = sorted({(o.action.x, o.action.y, o.action.angle) for o in offers})
        tries = [(*jitter(rng, (12, 12), 12), rng.randrange(360)) for _ in range(15)]
        for *point, angle in rng.choices(offered, k=25):
            tries.append(
                (*jitter(rng, point, rng.choice([0.05, 1, 3])), angle + rng.randint(-20, 20))
            )
        legal = [at for at in offered + tries if self.try_card(side, profile, limit, *at)]
        assert legal[: len(offered)] == offered
        x, y, angle = min(legal, key=lambda at: math.dist(at[:2], (12, 12)))
        self.cards[f"{side}-{profile + 1}"] = ruler.rectangle(x, y, *self.size, angle)
        asides = len(self.table.all(SetAside))
        self.table.place(side, x, y, angle)
        for aside in self.table.all(SetAside)[asides:][:1]:
            assert self.limit(aside.side) is None
            self.seen["set aside"] += 1

    def try_card(self, side, profile, limit, x, y, angle):
        around = self.size, self.zones[side], self.solids()
        fault, other = (ruler.card_fault(x, y, angle, *around, slack) for slack in (0.0005, 0.002))
        if fault != other:
            return False  # So near to ε, a corner's intrusion can be measured in several ways.
        gap = ruler.card_gap(x, y, angle, self.size, self.enemies(side))
        too_near = not fault and gap <= limit + ruler.EPSILON
        expected = ("F9" if limit == 9 else "F10") if too_near else fault
        refusal = self.attempt(side, "place-card", profile=profile, x=x, y=y, angle=angle)
        assert (refusal and refusal.rule) == expected, (x, y, angle)
        if too_near:
            said = float(re.search(r'([\d.]+)"', refusal.detail)[1])
            assert said == pytest.approx(gap, abs=0.0051)
        self.seen[f"card {expected}"] += 1
        return not expected

    def reveal_a_card(self, side):
        offered = self.rng.choice(self.table.offers(side)).action
        state = self.table.game.view(f"{side}1").state(State)
        card = state.cards[offered.card]
        profile, centre, solids = state.profile_of(card), (card.x, card.y), self.solids(card.id)
        radius, count, outline = profile.base_mm / 50.8, profile.warriors, self.cards.pop(card.id)

        @functools.cache
        def around(inch):
            """What a base could touch from anywhere in that square inch."""
            return ruler.near(solids, inch, radius + 1)

        def free(points):
            inches = ((point, (round(point[0]), round(point[1]))) for point in points)
            return [p for p, inch in inches if ruler.has_footing(p, radius, T, around(inch))]

        near = [point for point in GRID if math.dist(point, centre) < 7]
        near = free(point for point in near if ruler.in_reach(point, radius, outline))
        fills = [ruler.seat(ruler.in_order(near, centre, far), radius, count) for far in (0, 1)]
        fill = next((fill for fill in fills if len(fill) == count), None)
        in_zone = (p for p in self.grids[side] if ruler.in_zone(p, radius, self.zones[side]))
        seats = [] if fill else ruler.in_order(free(in_zone), centre)
        expected = fill or ruler.seat(seats, radius, count)
        assert (list(offered.warriors), offered.surrounded) == (expected, not fill)
        self.seen[
            "surrounded" if not fill else "near fill" if fill is fills[0] else "far fill"
        ] += 1
        self.seen["casualties"] += len(expected) < count

        def fault(warriors):
            if fill and not all(ruler.in_reach(point, radius, outline) for point in warriors):
                return "F12"
            if ruler.seat(free(warriors), radius, count) != warriors:
                return "F13"
            return (
                None
                if fill or self.as_near_as_can_be(side, warriors, seats, radius, count, centre)
                else "F14"
            )

        for _ in range(20 if expected else 0):
            warriors, moved = (
                list(expected),
                self.rng.choice([-1, self.rng.randrange(len(expected))]),
            )
            warriors[moved] = jitter(self.rng, warriors[moved], self.rng.choice([0.05, 0.6, 3]))
            refusal = self.attempt(
                side, "reveal", card=card.id, warriors=warriors, surrounded=not fill
            )
            assert (refusal and refusal.rule) == fault(warriors), warriors
            self.seen[f"{'reveal' if fill else 'surrounded'} {fault(warriors)}"] += 1
        self.table.act(side, offered)
        self.bases += [(*point, radius) for point in expected]

    def as_near_as_can_be(self, side, warriors, seats, radius, count, centre):
        for point in warriors:
            if not seats or not ruler.in_zone(point, radius, self.zones[side]):
                return False
            if math.dist(point, centre) > math.dist(seats[0], centre) + 0.5 + ruler.EPSILON:
                return False
            seats = [at for at in seats if math.dist(at, point) >= 2 * radius - ruler.EPSILON]
        return len(warriors) == count or not seats


def test_the_referee_measures_as_the_ruler_does():
    seen = Counter()
    for seed in range(5):
        survey = Survey(seed)
        steps = {"placing": survey.place_a_card, "revealing": survey.reveal_a_card}
        while not survey.table.result and (step := steps.get(survey.table.state.phase)):
            step(survey.table.waiting_for[0][0])
        seen += survey.seen
    assert set(seen) == {
        *("card None", "card F8", "card F9", "card F10", "reduced gap", "set aside"),
        *("near fill", "far fill", "reveal None", "reveal F12", "reveal F13"),
        *("surrounded", "casualties", "surrounded None", "surrounded F13", "surrounded F14"),
    }
