"""Each way of taking an action, on a phone and on a laptop."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, photograph
from tests.support.client import HostedGame, succeeded
from tests.support.messages import mentions
from tests.support.playing import button, caught_up, one_entry, piece, seated, seq, tap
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


def skirmish(server, bulwark="close"):
    """Three Units a side, all SLOW and but for Ann's Bulwark in CLOSE, and Ann to act."""
    game = HostedGame.create(server, options={"warband": {"units_per_player": 3}})
    for seat, loadouts in (("a1", "reaver bulwark ranger"), ("b1", "mender ranger bulwark")):
        for loadout in loadouts.split():
            game.act(seat, {"type": "warband.muster", "loadout": loadout})
    for unit in ("a1-1", "a1-2", "a1-3", "b1-1", "b1-2", "b1-3"):
        zone = bulwark if unit == "a1-2" else "close"
        game.act(unit[:2], {"type": "warband.place", "unit": unit, "zone": zone, "lane": "slow"})
    return game


def lit(page):
    found = "all => all.map(each => each.dataset.piece ?? each.dataset.cell)"
    return sorted(page.locator("[data-lit]").evaluate_all(found))


def test_a_strike_is_a_few_taps_with_a_way_back_and_shows_its_outcome_first(server, device):
    game = skirmish(server)
    page = seated(device, game, "a1")
    assert lit(page) == ["a1-1", "a1-2", "a1-3"]
    tap(piece(page, "a1-2"))
    expect(button(page, "Arming Sword")).to_be_visible()
    tap(piece(page, "a1-1"))
    for part in (".board", ".hand > :first-child", ".trail"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    looks_right(page, "cards")
    tap(button(page, "Move"))
    tap(button(page, "← Back"))
    tap(button(page, "Hatchet"))
    # The board is redrawn meanwhile, and the choice so far stands.
    with one_entry(page):
        succeeded(game.post("/rulings", "judge", {"reason": "Play on."}))
    # So it does when the offers change.
    with one_entry(page):
        game.act("judge", {"type": "warband.pass", "unit": "a1-2"}, reason="Asked", **{"for": "a1"})
    expect(page.locator(".trail")).to_contain_text("Hatchet")
    assert lit(page) == ["b1-1", "b1-2", "b1-3"]
    tap(piece(page, "b1-1"))
    assert mentions(button(page, "At POWER").inner_text(), 11, 5, 6)
    tap(button(page, "At POWER"))
    assert mentions(page.locator(".outcome").inner_text(), "Reaver", "Hatchet", "Mender", 6)
    looks_right(page, "strike")
    tap(page.get_by_text("Add a line of story"))
    field(page, "Story (narration)").fill("For the <ford>!")
    page.reload()
    expect(field(page, "Story (narration)")).to_have_value("For the <ford>!")
    entry = confirm(page, game)
    assert (entry["action"]["target"], entry["narration"]) == ("b1-1", "For the <ford>!")
    expect(piece(page, "b1-1").locator("[data-gain]")).to_have_attribute("data-gain", "-6")
    expect(page.locator("[data-named]")).to_have_count(2)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_card_out_of_reach_says_why_and_the_unit_moves_by_a_tap_on_the_board(
    server, visitors, motion
):
    game = skirmish(server, bulwark="far")
    page = seated(visitors.phone, game, "a1")
    page.emulate_media(reduced_motion=motion)
    tap(piece(page, "a1-2"))
    sword = page.locator(".unplayable", has_text="Arming Sword")
    expect(sword.get_by_role("link")).to_have_attribute("href", "/rules/warband#W6")
    assert lit(page) == ["1,1", "2,0"]
    tap(page.get_by_role("button", name="NEAR, SLOW"))
    page.evaluate("""document.addEventListener("redrawn", () => {
        window.slid ||= document.querySelector("[data-piece=a1-2]").getAnimations().length;
    })""")
    with one_entry(page):
        tap(button(page, "Confirm"))
    assert game.entries()[-1]["action"] == {"type": "warband.move", "unit": "a1-2", "zone": "near"}
    expect(page.locator(".trodden")).to_have_count(2)
    assert page.evaluate("slid") == (motion != "reduce")


def test_a_spectator_reads_any_units_cards_now_and_in_a_replay(server, visitors):
    game = skirmish(server)
    before = game.view()["seq"]
    throw = {"unit": "a1-3", "card": "firepot", "target": "b1-1", "aim": "power"}
    game.act("a1", {"type": "warband.play", **throw})
    page = visitors.phone(f"{server.url}/games/{game.id}")
    for query, spent in (("", 1), (f"?at={before}", 0)):
        page.goto(f"/games/{game.id}{query}")
        tap(piece(page, "a1-3"))
        cards = page.get_by_role("dialog", name="Ranger").locator(".face")
        expect(cards).to_contain_text(["Longbow", "Padded Jack", "Leather Hood", "Firepot"])
        expect(page.locator(".face.spent")).to_have_count(spent)
    assert_accessible(page)
    sizes = """() => Array.from(document.querySelectorAll("#scenes *, dialog *"),
        each => parseFloat(getComputedStyle(each).fontSize))"""
    assert min(page.evaluate(sizes)) >= 12


def test_a_card_with_no_effect_needs_its_story_and_the_keyboard_is_enough(server, visitors):
    game = skirmish(server)
    page = seated(visitors.laptop, game, "a1")
    for name in ("Reaver", "Padded Jack"):
        button(page, name).press("Enter")
    before = seq(page)
    button(page, "Confirm").press("Enter")
    expect(field(page, "Story (narration)")).to_be_focused()
    page.keyboard.type("She buttons up.\nIt is cold.")
    assert game.view()["seq"] == before
    with one_entry(page):
        button(page, "Confirm").press("Enter")
    assert game.entries()[-1]["narration"] == "She buttons up.\nIt is cold."
    expect(page.locator(".offers")).to_be_focused()


def test_a_double_tap_takes_one_action(server, visitors):
    game = HostedGame.create(server, options={"warband": {"units_per_player": 3}})
    page = seated(visitors.laptop, game, "a1")
    with one_entry(page):
        button(page, "Muster Reaver").evaluate("button => { button.click(); button.click(); }")
    assert list(game.view()["state"]["warband"]["units"]) == ["a1-1"]


def test_the_loadouts_show_their_cards_and_stay_put_while_the_other_side_musters(server, visitors):
    game = HostedGame.create(server, options={"warband": {"units_per_player": 3}})
    page = seated(visitors.phone, game, "a1")
    reaver = button(page, "Muster Reaver")
    expect(reaver.locator(".face .face")).to_contain_text(["Hatchet", "Dirk", "Salve"])
    photograph(page, "muster", whole=False)
    place = reaver.bounding_box()
    for _ in range(3):
        caught_up(page, game.act("b1", {"type": "warband.muster", "loadout": "reaver"})["seq"])
    assert reaver.bounding_box() == place


def test_a_draft_outlasts_a_reload_and_an_undo_but_is_not_the_next_units(server, visitors):
    game = HostedGame.create(server, options={"warband": {"units_per_player": 2}})
    page = seated(visitors.phone, game, "a1")
    tap(button(page, "Muster a Unit"))
    for name in ("Clear", "Add Pike"):
        tap(button(page, name))
    tap(page.get_by_text("Invent a card"))
    field(page, "Name").fill("Pan")
    page.reload()
    expect(field(page, "Name")).to_have_value("Pan")
    tap(page.get_by_text("Invent a card"))
    with one_entry(page):
        tap(button(page, "Confirm"))
    assert game.entries()[-1]["action"]["cards"] == ["pike"]
    expect(button(page, "Muster Reaver")).to_be_visible()
    tap(page.locator("#undoing summary"))
    tap(page.get_by_role("button", name="Take back 1 move"))
    expect(page.locator(".names")).to_have_text("Pike")


def test_the_loadout_builder_counts_as_you_pick_and_takes_an_invented_card(server, visitors):
    game = HostedGame.create(server)
    page = seated(visitors.phone, game, "a1")
    tap(button(page, "Muster a Unit"))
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
    for label, value in {
        "Name": "<Pan>",
        "Type": "hand",
        "Adds POWER": "2",
        "Adds ARMOUR": "1",
    }.items():
        page.locator("#offers").get_by_label(label, exact=label == "Name").fill(value)
    expect(page.get_by_label("Amount")).to_be_hidden()
    page.get_by_label("Extra strength").fill("2")
    page.get_by_label("Effect").select_option("Push")
    expect(page.get_by_label("Extra strength")).to_be_hidden()
    looks_right(page, "invented")
    tap(button(page, "Add it"))
    expect(page.get_by_role("group", name="HAND 2/2")).to_contain_text("<Pan>")
    expect(page.locator(".meters")).to_contain_text("Points 30/100POWER 5ARMOUR 1")
    pan = {"name": "<Pan>", "type": "hand", "power": 2, "armour": 1, "effect": "push"}
    assert confirm(page, game)["action"]["cards"] == ["hatchet", pan]


@pytest.fixture(scope="module")
def potions(tmp_path_factory):
    plugin = Path(__file__).with_name("potions.py")
    with ServerProcess(tmp_path_factory.mktemp("potions"), "--plugin", plugin) as running:
        yield running


def test_a_plugin_with_no_steps_or_inputs_is_played_from_its_schema(potions, visitors):
    game = HostedGame.create(potions, ["potions"])
    page = seated(visitors.phone, game, "a1")
    expect(page.locator(".unplayable")).to_contain_text("<Moonwater>")
    expect(page.locator(".board:visible td", has=piece(page, "pot"))).to_contain_text("Heat 2")
    looks_right(page, "stranger")
    tap(piece(page, "pot"))
    expect(page.get_by_role("dialog", name="<Pot>")).to_contain_text("Dented")
    tap(page.get_by_role("button", name="Close"))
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
