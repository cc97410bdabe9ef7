"""The expert: what it finds, what it may know, and games that it was not written for."""

from collections import Counter
from random import Random

import pytest

from tests.plugins.bots.test_bots import BRIDGED, choice, played, position
from tests.plugins.first_blood.table import house
from tests.plugins.sealed_orders import sealed_orders
from tests.support.gambit import GAMBIT, dealt
from warband_core import (
    Action,
    Ended,
    Event,
    LocalGame,
    Manifest,
    Offer,
    Opened,
    Result,
    RoundBegan,
    Secret,
    Stage,
    Thrown,
    ThrowWanted,
    Value,
    hookimpl,
    other_side,
    side_of,
)
from warband_rules import first_blood, reported, warband
from warband_rules.bots.expert import playouts, tree_search

RANDOM = {"a": "random", "b": "random"}
SMALL = {"first-blood": {"terrain": "river-banks", "points": 200}}


class Pick(Action, tag="coffers.pick"):
    coffer: int


class Hidden(Event, tag="coffers.hidden"):
    coffer: int


class Picked(Event, tag="coffers.picked"):
    side: str


class Vault(Value):
    gold: int | None = None
    picks: int = 0


class Coffers:
    """Side a hides gold. Side b wins by finding it, or by a six for coffer 0. Nobody appraises."""

    @hookimpl
    def manifest(self):
        stage = Stage(self, [Pick])
        return Manifest(name="coffers", deployment=stage, events=[Hidden, Picked], state=Vault)

    @hookimpl
    def offers(self, game, seat):
        due = seat == ("a1", "b1", None)[game.state(Vault).picks]
        return [Offer(f"Coffer {n}", Pick(n)) for n in range(seat == "a1", 3) if due]

    @hookimpl
    def decide(self, game, seat, action):
        if (side := side_of(seat)) == "a":
            return [Picked(side), Secret(side, Hidden(action.coffer))]
        if not action.coffer:
            return [Picked(side), ThrowWanted("luck", side)]
        return [Picked(side), self.ended(action.coffer == game.state(Vault).gold)]

    @hookimpl
    def react(self, events):
        if isinstance(events[0], Opened):
            return [RoundBegan(1, "a")]
        return [self.ended(e.faces == (6,)) for e in events if isinstance(e, Thrown)]

    @hookimpl
    def evolve(self, state, events):
        gold = next((e.coffer for e in events if isinstance(e, Hidden)), state.gold)
        return Vault(gold, state.picks + sum(isinstance(e, Picked) for e in events))

    def ended(self, found):
        return Ended(Result("b" if found else "a", "gold", {"a": 0, "b": 0}))


class GuessedCoffers(Coffers):
    @hookimpl
    def guess(self, game, random):
        vault = game.state(Vault)
        return [Hidden(random.choice((1, 2)))] if vault.picks and not vault.gold else None


def searches(rules, gold):
    game = LocalGame(["coffers"], plugins=[rules])
    game.act("a1", Pick(gold))
    return [choice(game, "b1", "expert", seed).coffer for seed in range(8)]


def test_it_weighs_dice_against_guesses_and_never_sees_the_secret():
    picks = searches(GuessedCoffers(), gold=1)
    assert picks == searches(GuessedCoffers(), gold=2)
    assert set(picks) == {1, 2}


def test_where_the_rules_make_no_guess_it_trusts_to_the_dice():
    assert searches(Coffers(), gold=1) == [0] * 8


def test_a_secret_list_and_face_down_cards_do_not_sway_it():
    def views(ready_made, profile):
        game = LocalGame(BRIDGED, options={"first-blood": {"terrain": "river-banks"}})
        game.act("a1", {"type": "first-blood.muster", "list": ready_made})
        yield position(game, "b1")
        played(game, RANDOM, lambda game: game.view().state(first_blood.State).phase == "placing")
        played(game, RANDOM, lambda game: game.waiting_for == ["a1"])
        spots = [o.action for o in game.offers("a1") if o.action.profile == profile]
        game.act("a1", spots[0])
        yield position(game, "b1")

    def guesses(seen):
        return [seen.guessed(Random(n)).view.state(first_blood.State) for n in range(30)]

    wardens, first = map(guesses, views("toll-wardens", 0))
    assert wardens == guesses(next(views("fen-raiders", 0)))
    assert first == guesses([*views("toll-wardens", 1)][1])
    assert {len(table.lists["a"]) for table in wardens} == {4, 5}
    assert {table.cards["a-1"].profile for table in first} == {0, 1, 2, 3, 4}


def test_a_seeded_game_repeats():
    def story(seed):
        game, experts = LocalGame(["warband"], seed=seed), dict.fromkeys("ab", "expert")
        return played(game, experts, lambda game: game.seq == 7).story()

    assert story(0) == story(0) != story(1)


@pytest.mark.parametrize("side", "ab")
def test_it_beats_looking_ahead_from_either_side(side):
    bots = {side: "expert", other_side(side): "look-ahead"}
    winners = Counter(played(LocalGame(["warband"], seed=n), bots).result.winner for n in range(4))
    assert winners[side] > winners[other_side(side)]


@pytest.mark.parametrize("cards", [("hatchet",), ("longbow", "plate", "iron-helm")])
def test_it_musters_whichever_loadout_a_pack_makes_overwhelming(cards):
    pack = b"""
    name = "Giants"
    [warband.cards.oak]
    name = "Oak"
    type = "TWO-HANDED"
    power = 40
    armour = 9
    points = 50
    effect = "strike"
    reach = 2
    [warband.loadouts.giant]
    name = "Giant"
    cards = ["oak"]
    """
    game = LocalGame(["warband"], packs=[pack], options={"warband": {"unit_points": 200}})
    game.act("a1", warband.Muster(cards=cards))
    assert {choice(game, "b1", "expert", n) for n in range(3)} == {warband.Muster("giant")}


def test_it_takes_the_tactic_that_a_house_rule_makes_the_best():
    for tactic in ("sworn-guard", "outriders"):

        def appraise(game, side, tactic=tactic):
            tactics = game.state(first_blood.State).tactics if game.round else {}
            return sum(9 if s == side else -9 for s, taken in tactics.items() if taken == tactic)

        game = LocalGame([*BRIDGED, "house"], options=SMALL, plugins=[house(appraise=appraise)])
        played(game, RANDOM, lambda game: game.view().state(first_blood.State).phase == "tactics")
        assert choice(game, game.waiting_for[0], "expert") == first_blood.ChooseTactic(tactic)


def test_it_plays_the_card_with_the_best_odds_and_not_one_that_it_imagined_hitting():
    game = dealt(cards=["Parry", "Jab", "Gambit", "Parry", "Parry", "Parry"])
    picks = Counter(choice(game, "a1", "expert", n).card for n in range(10))
    assert picks["Gambit"] >= 7


def test_it_plays_other_plugins_games_to_results_that_verify():
    experts = dict.fromkeys("ab", "expert")
    pairs = LocalGame(["gambit"], [["Ann", "Cy"], ["Bo", "Di"]], plugins=[GAMBIT])
    options = {"first-blood": {"scenario": "sealed-orders", "positions": "untracked"}}
    sealed = LocalGame(["first-blood", "sealed-orders"], options=options, plugins=[sealed_orders])
    for game in (pairs, sealed, LocalGame(["coffers"], plugins=[GuessedCoffers()])):
        assert played(game, experts).audit().ok


def test_it_accepts_terrain_and_confirms_a_report_that_goes_against_it():
    game = played(LocalGame(["first-blood"]), RANDOM, lambda game: game.seq == 2)
    game.act("a1", first_blood.ProposeTerrain(()))
    assert choice(game, "b1", "expert") == first_blood.AcceptTerrain()
    game = LocalGame(["first-blood"], options={"first-blood": {"positions": "untracked"}})
    played(game, RANDOM, lambda game: game.view().fighting)
    game.act("a1", {"type": "reported.report", "holders": {"m1": "a"}})
    assert choice(game, "b1", "expert") == reported.Confirm()


def test_its_effort_is_bounded_by_a_count_however_large_the_game():
    imagined = []
    counter = house(check=lambda action: imagined.append(action))
    options = {"warband": {"units_per_player": 20}}
    game = LocalGame(["warband", "house"], options=options, plugins=[counter])
    for seq in (0, 79, 80):  # The first muster, the last placing, and the battle.
        played(game, RANDOM, lambda game, seq=seq: game.seq == seq)
        imagined.clear()
        choice(game, game.waiting_for[0], "expert")
        assert tree_search.POSITIONS / 2 < len(imagined) < 2 * playouts.MOST_POSITIONS
