"""Each of Warband's stages works when another plugin fills the other."""

from tests.plugins.warband.battle import Battle, duel, refused
from warband_core import (
    Action,
    Manifest,
    Offer,
    Refusal,
    Result,
    RoundBegan,
    RoundFought,
    Stage,
    hookimpl,
)
from warband_rules.warband import (
    Bolstered,
    Bonus,
    Content,
    Fielded,
    Play,
    build_unit,
    card_as_played,
)


class Begin(Action, tag="ambush.begin"):
    pass


class Ambush:
    """Fields its own Units, and lets side b lead the odd rounds."""

    @hookimpl
    def manifest(self):
        return Manifest(name="ambush", deployment=Stage(self, [Begin]))

    @hookimpl
    def offers(self, game, seat):
        return [] if game.fighting else [Offer("Begin", Begin())]

    @hookimpl
    def check(self, game, action):
        if isinstance(action, Play) and card_as_played(game, action).reach == 0 and game.round == 1:
            return Refusal("A1", "Nobody has closed in yet")
        return None

    @hookimpl
    def decide(self, game, action):
        if not isinstance(action, Begin):
            return None
        if game.round:
            return [RoundBegan(game.round + 1, "ab"[(game.round + 1) % 2])]
        cards = [game.content(Content).card(name) for name in ("Mail", "Firepot")]
        start = {"zone": "near", "lane": "slow", "bonus": Bonus(armour=-4, fury=1)}
        units = [build_unit(game, f"{side}-1", f"{side}1", cards, **start) for side in "ab"]
        return [*map(Fielded, units), RoundBegan(1, "b"), Bolstered("a-1", 2)]


def ambush():
    return Battle(rules=["ambush", "warband"], house={"ambush": Ambush()}, max_rounds=1)


def test_warband_draws_and_offers_nothing_while_another_plugin_deploys():
    game = ambush()
    assert (list(game.game.scenes()), game.labels("a1")) == ([], ["Begin"])


def test_the_leader_of_each_round_is_its_aggressor():
    game = ambush().act("a1", Begin())
    assert game.waiting_for == ["b1"]
    assert dict(game.game.scenes()[1].items)["Aggressor"].startswith("Bo")
    assert game.passes("b-1", "a-1").act("a1", Begin()).waiting_for == ["a1"]


def test_another_deployment_sets_the_totals():
    unit = ambush().act("a1", Begin()).unit("a-1")
    assert (unit.power, unit.armour, unit.max_armour, unit.fury) == (3, 2, 2, 1)


def test_another_plugin_sees_a_plain_strike_as_a_strike_of_reach_0():
    game = ambush().act("a1", Begin())
    with refused("A1"):
        game.strike("b-1", "firepot", "a-1", plain=True)
    assert game.strike("b-1", "firepot", "a-1").unit("a-1").power == 2


def test_combat_reports_a_wipe_out_and_leaves_the_ending_to_deployment():
    game = ambush().act("a1", Begin()).passes("b-1").strike("a-1", "firepot", "b-1")
    assert (game.latest(RoundFought), game.result) == (RoundFought(1, destroyed=("b-1",)), None)


class Report(Action, tag="hearsay.report"):
    destroyed: tuple[str, ...] = ()
    last: bool = False


class Hearsay:
    """Fights a round by taking a player's word for it."""

    @hookimpl
    def manifest(self):
        return Manifest(name="hearsay", combat=Stage(self, [Report]))

    @hookimpl
    def offers(self, game, seat):
        return [Offer("Nothing happened", Report())] if game.fighting else []

    @hookimpl
    def decide(self, game, action):
        if isinstance(action, Report):
            return [RoundFought(game.round, destroyed=action.destroyed, last=action.last)]
        return None


def hearsay():
    return duel("reaver", "reaver", rules=["hearsay", "warband"], house={"hearsay": Hearsay()})


def test_deployment_ends_the_game_on_another_combats_losses():
    game = hearsay().act("a1", Report()).act("a1", Report(destroyed=("a1-1",)))
    assert (game.state.round, game.result) == (2, Result("b", "victory", {"a": 0, "b": 1}))


def test_deployment_stops_when_another_combat_says_so():
    assert hearsay().act("a1", Report(last=True)).result.reason == "round-limit"
