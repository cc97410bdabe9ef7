"""Each way of taking an action, on a phone and on a laptop."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, photograph
from tests.support.client import HostedGame
from tests.support.playing import button, holding, on_screen, one_entry, seated, seq, tap
from tests.support.process import ServerProcess


@pytest.fixture(params=["phone", "laptop"])
def device(request, visitors):
    return getattr(visitors, request.param)


def alert(page):
    return page.locator("#offers").get_by_role("alert")


def field(page, label):
    return page.locator("#offers").get_by_label(label, exact=True)


def looks_right(page, name):
    photograph(page, name, whole=False)
    assert_accessible(page)
    small = """controls => controls
        .filter(each => each.checkVisibility() && !each.closest('.option > *, .check > *'))
        .filter(each => Math.min(each.offsetWidth, each.offsetHeight) < 44)
        .map(each => each.outerHTML)"""
    assert page.locator("#offers :is(button, input, select, summary)").evaluate_all(small) == []


def confirm(page, game):
    """Gives the entry as the log has it, once every secret is open."""
    with one_entry(page):
        tap(button(page, "Confirm"))
    game.post("/rulings", "judge", {"reason": "Enough.", "result": {}})
    return game.entries()[-2]


def skirmish(server):
    """Two Units a side in CLOSE, and Ann to act."""
    game = HostedGame.create(server, options={"warband": {"units_per_player": 2}})
    for seat, loadouts in (("a1", ["reaver", "bulwark"]), ("b1", ["mender", "ranger"])):
        for loadout in loadouts:
            game.act(seat, {"type": "warband.muster", "loadout": loadout})
    for unit in ("a1-1", "a1-2", "b1-1", "b1-2"):
        game.act(unit[:2], {"type": "warband.place", "unit": unit, "zone": "close", "lane": "slow"})
    return game


def table_until(server, kind, rules=("first-blood",), after=0, **options):
    """A game in which Ann, in zone A, is offered this kind of action, having taken `after`."""
    options = {"first-blood": {"dice": "entered", **options}}
    game = HostedGame.create(server, rules, options=options)
    while True:
        seat = game.view()["waiting_for"][0]
        offered = [offer["action"] for offer in game.offers(seat)]
        if seat == "a1" and offered[0]["type"] == kind and (after := after - 1) < 0:
            return game
        last = offered[0]["type"] in ("first-blood.muster", *["roll"] * (seat == "a1"))
        game.act(seat, offered[-1 if last else 0])


def test_a_strike_is_a_few_taps_with_a_way_back_and_shows_its_outcome_first(server, device):
    game = skirmish(server)
    page = seated(device, game, "a1")

    def piece(unit):
        return page.locator(f'[data-piece="{unit}"]:visible')

    expect(piece("a1-2")).to_be_enabled()
    expect(piece("b1-1")).to_be_disabled()
    board, steps = (page.locator(part).bounding_box() for part in (".board:visible", ".steps"))
    assert board["y"] + board["height"] <= steps["y"] or steps["x"] > board["x"] + board["width"]
    tap(piece("a1-2"))
    expect(button(page, "Arming Sword")).to_be_visible()
    tap(piece("a1-1"))
    looks_right(page, "cards")
    tap(button(page, "Move"))
    tap(button(page, "← Back"))
    tap(button(page, "Hatchet"))
    # The board is redrawn meanwhile, and the choice so far stands.
    with one_entry(page):
        game.post("/rulings", "judge", {"reason": "Play on."})
    # So it does when the offers change.
    with one_entry(page):
        game.act("judge", {"type": "warband.pass", "unit": "a1-2"}, reason="Asked", **{"for": "a1"})
    expect(piece("a1-2")).to_be_disabled()
    expect(page.locator(".trail")).to_contain_text("Hatchet")
    tap(piece("b1-1"))
    tap(button(page, "At POWER"))
    outcome = page.locator(".outcome").inner_text()
    looks_right(page, "strike")
    tap(page.get_by_text("Add a line of story"))
    field(page, "Story (narration)").fill("For the <ford>!")
    entry = confirm(page, game)
    struck = next(event for event in entry["events"] if event["type"] == "warband.struck")
    assert outcome == f"Reaver a1-1: Hatchet at b1-1's POWER ({struck['damage']} damage)"
    assert (entry["action"]["target"], entry["narration"]) == ("b1-1", "For the <ford>!")


def test_a_card_with_no_effect_needs_its_story_and_the_keyboard_is_enough(server, visitors):
    game = skirmish(server)
    page = seated(visitors.laptop, game, "a1")
    for name in ("Reaver", "Padded Jack"):
        button(page, name).press("Enter")
    before = seq(page)
    button(page, "Confirm").press("Enter")
    expect(field(page, "Story (narration)")).to_be_focused()
    page.keyboard.type("She buttons up.")
    assert game.view()["seq"] == before
    with one_entry(page):
        page.keyboard.press("Enter")
    assert game.entries()[-1]["narration"] == "She buttons up."
    expect(page.locator(".offers")).to_be_focused()


def test_a_double_tap_takes_one_action(server, visitors):
    game = HostedGame.create(server, options={"warband": {"units_per_player": 3}})
    page = seated(visitors.laptop, game, "a1")
    with one_entry(page):
        button(page, "Muster Reaver").evaluate("button => { button.click(); button.click(); }")
    assert list(game.view()["state"]["warband"]["units"]) == ["a1-1"]


def test_the_loadout_builder_counts_as_you_pick_and_takes_an_invented_card(server, device):
    game = HostedGame.create(server)
    page = seated(device, game, "a1")
    tap(button(page, "Change…"))
    tap(button(page, "Clear"))
    for _ in range(3):
        tap(button(page, "Add Hatchet"))
    expect(page.locator(".meters")).to_contain_text("Points 90/100POWER 9ARMOUR 0")
    expect(page.get_by_role("group", name="HAND 3/2 ✗")).to_be_visible()
    expect(alert(page)).to_contain_text("room for 2 of type HAND, not 3")
    tap(button(page, "Confirm"))
    looks_right(page, "loadout")
    for _ in range(2):
        tap(button(page, "Remove Hatchet"))
    expect(alert(page)).to_have_count(0)
    tap(page.get_by_text("Invent a card"))
    for label, value in {"Name": "<Pan>", "Type": "hand", "Power": "2", "Armour": "1"}.items():
        field(page, label).fill(value)
    page.get_by_label("Effect").select_option("Push")
    looks_right(page, "invented")
    tap(button(page, "Add it"))
    expect(page.get_by_role("group", name="HAND 2/2")).to_contain_text("<Pan>")
    expect(page.locator(".meters")).to_contain_text("Points 30/100POWER 5ARMOUR 1")
    pan = {"name": "<Pan>", "type": "hand", "power": 2, "armour": 1, "effect": "push"}
    assert confirm(page, game)["action"]["cards"] == ["hatchet", pan]


def test_the_list_builder_takes_a_profile_of_ones_own(server, device):
    game = table_until(server, "first-blood.muster")
    page = seated(device, game, "a1")
    looks_right(page, "lists")
    tap(button(page, "Change… Muster Toll"))
    tap(page.get_by_text("Add a profile of your own"))
    for label, value in {"Name": "Geese", "Points": "60", "Warriors": "9"}.items():
        field(page, label).fill(value)
    tap(button(page, "Add it"))
    expect(alert(page)).to_contain_text("costs 560 points")
    looks_right(page, "list")
    tap(button(page, "Remove Levy"))
    geese = {"name": "Geese", "points": 60, "warriors": 9, "base_mm": 27}
    listed = ["bulwark", "pikes", "mender", "ranger", geese]
    assert confirm(page, game)["action"]["profiles"] == listed


def test_terrain_is_added_dragged_typed_and_removed(server, device):
    game = table_until(server, "first-blood.propose-terrain", scenario="barrow-mist")
    suggested = game.offers("a1")[0]["action"]["pieces"]
    page = seated(device, game, "a1")
    tap(button(page, "Change…"))
    tap(button(page, "Remove"))
    tap(button(page, "+ Polygon"))
    page.get_by_label("Corners").fill("40, 40; 46, 40; 43, 45.5")
    tap(button(page, "+ Rectangle"))
    with holding(page, button(page, "Terrain 7")) as drag:
        drag(47, 24)
        expect(alert(page)).to_contain_text("Piece 7 sticks out")
    for label, value in {"x (east)": "30.004", "y (north)": "20", "Angle": "-30.2"}.items():
        field(page, label).fill(value)
    tap(page.get_by_label("Zonal"))
    expect(alert(page)).to_have_count(0)
    looks_right(page, "terrain")
    *kept, polygon, rectangle = confirm(page, game)["action"]["pieces"]
    assert kept == suggested[1:]
    assert polygon["points"] == [[40, 40], [46, 40], [43, 45.5]]
    assert rectangle == {**rectangle, "x": 30, "y": 20, "angle": 330, "zonal": True}


def test_a_draft_outlasts_a_look_back_and_the_others_proposal(server, visitors):
    game = table_until(server, "first-blood.propose-terrain")
    page = seated(visitors.phone, game, "a1")
    tap(button(page, "Change… Propose open ground"))
    tap(button(page, "+ Rectangle"))
    field(page, "x (east)").fill("30")
    tap(page.get_by_role("button", name="One entry back"))
    tap(page.get_by_role("link", name="Back to now"))
    expect(field(page, "x (east)")).to_have_value("30")
    game.act("b1", game.offers("b1")[0]["action"])
    expect(page.locator(".outcome")).to_have_text("Changed fromPropose other terrain")
    assert [piece["x"] for piece in confirm(page, game)["action"]["pieces"]] == [30]


def test_a_card_is_refused_while_it_is_dragged_and_can_be_tapped_or_keyed_clear(server, device):
    game = table_until(server, "first-blood.place-card", after=1)
    page = seated(device, game, "a1")
    tap(button(page, "Place Ranger"))
    with holding(page, button(page, "Ranger at")) as drag:
        drag(27, 18)
        drag(29, 23)
        expect(alert(page)).to_be_in_viewport()
    expect(page.get_by_text('Keep out: within 9" of an enemy card')).to_be_visible()
    looks_right(page, "card")
    table = page.locator("#offers svg.plan")
    table.scroll_into_view_if_needed()
    box, spot = table.bounding_box(), on_screen(page, 10, 5)
    tap(table, position={"x": spot["x"] - box["x"], "y": spot["y"] - box["y"]})
    expect(alert(page)).to_have_count(0)
    x, y = (float(field(page, label).input_value()) for label in ("x (east)", "y (north)"))
    assert (x, y) == pytest.approx((10, 5), abs=0.3)
    field(page, "Angle").fill("0")
    for key in ("ArrowLeft", "Shift+ArrowUp", "]"):
        button(page, "Ranger at").press(key)
    action = confirm(page, game)["action"]
    assert action == {**action, "profile": 3, "x": round(x - 0.1, 2), "y": round(y + 1, 2)}
    assert action["angle"] == 359


def test_warriors_are_moved_close_up(server, device):
    game = table_until(server, "first-blood.reveal")
    suggested = game.offers("a1")[0]["action"]["warriors"]
    page = seated(device, game, "a1")
    tap(button(page, "Change…"))
    assert button(page, "Warrior 2").bounding_box()["width"] > 24
    card = game.view()["state"]["first-blood"]["cards"]["a-1"]
    with holding(page, button(page, "Warrior 2")) as drag:
        drag(card["x"] + 4.2, card["y"] + 4.2)
        expect(alert(page)).to_contain_text('must be within 3"')
        drag(*suggested[0])
        expect(alert(page)).to_contain_text("overlaps Warrior 1")
        drag(card["x"], card["y"] + 3.5)
        expect(alert(page)).to_have_count(0)
    looks_right(page, "warriors")
    first, second, *others = confirm(page, game)["action"]["warriors"]
    assert [first, *others] == [suggested[0], *suggested[2:]]
    assert second == pytest.approx([card["x"], card["y"] + 3.5], abs=0.1)


def test_each_unit_is_given_a_lane(server, device):
    game = table_until(server, "bridge.declare-lanes", ("first-blood", "warband"))
    page = seated(device, game, "a1")
    tap(button(page, "Change…"))
    tap(page.get_by_role("radiogroup", name="a-2").get_by_label("FAST"))
    looks_right(page, "lanes")
    lanes = confirm(page, game)["action"]["lanes"]
    assert [unit for unit, lane in lanes.items() if lane == "fast"] == ["a-2"]


def test_a_report_is_counted_out_and_other_vp_ask_for_their_reason(server, device):
    game = table_until(server, "reported.report", positions="untracked")
    page = seated(device, game, "a1")
    looks_right(page, "reports")
    tap(button(page, "Change…"))
    for _ in range(2):
        tap(button(page, "More: Pikes b-2"))
        tap(button(page, "More: Mender a-3"))
    tap(page.get_by_role("radiogroup", name="Marker m1").get_by_label("Bo", exact=True))
    tap(button(page, "More: Ann"))
    expect(alert(page)).to_contain_text("what the other VP are for")
    looks_right(page, "report")
    tap(button(page, "← Back"))
    tap(button(page, "Change…"))
    field(page, "Reason").fill("Painted army")
    expect(alert(page)).to_have_count(0)
    entry = confirm(page, game)
    assert entry["reason"] == "Painted army"
    assert entry["action"] == {
        "type": "reported.report",
        "losses": {"b-2": 2, "a-3": 1},
        "holders": {"m1": "b"},
        "vp": {"a": 1},
    }


@pytest.fixture(scope="module")
def potions(tmp_path_factory):
    plugin = Path(__file__).with_name("potions.py")
    with ServerProcess(tmp_path_factory.mktemp("potions"), "--plugin", plugin) as running:
        yield running


def test_a_plugin_with_no_steps_or_inputs_is_played_from_its_schema(potions, device):
    game = HostedGame.create(potions, ["potions"])
    page = seated(device, game, "a1")
    tap(button(page, "Change… Brew <b>tea"))
    page.get_by_label("What the label says").fill("Elixir")
    page.get_by_label("Heat").select_option("High")
    expect(alert(page)).to_have_text("Never stir <i>boiling</i> potions (P1).")
    field(page, "Stirs").fill("")
    field(page, "Hours 2").fill("23")
    tap(page.get_by_label("Dried"))
    for _ in range(2):
        tap(button(page, "Add to parts"))
    tap(button(page, "Remove Parts 2"))
    page.get_by_label("Parts 3: kind").select_option("Stone")
    field(page, "Carats").fill("1.5")
    page.get_by_label("Inside: kind").select_option("Stone")
    field(page, "Carats").last.fill("0.5")
    tap(button(page, "Add to doses"))
    field(page, "Doses 1: name").fill("Bo")
    field(page, "Doses 1: value").fill("2")
    page.get_by_label("Note").fill("[1]")
    looks_right(page, "schema")
    tap(button(page, "Confirm"))
    expect(page.locator("#status")).to_contain_text("Victory for Ann")
    inner = {"type": "stone", "carats": 0.5, "inside": None}
    assert game.entries()[-1]["action"] == {
        "type": "potions.brew",
        "name": "Elixir",
        "heat": "high",
        "stirs": None,
        "hours": [9, 23],
        "parts": [
            {"type": "herb", "name": "mint", "dried": True},
            {"type": "stone", "carats": 1.5, "inside": inner},
        ],
        "doses": {"Bo": 2},
        "note": [1],
    }
