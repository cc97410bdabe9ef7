"""First Blood in its pages: lists, the plan, terrain, dice and reports."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.service.web.seats import at_game
from tests.service.web.test_offers import alert, confirm, field, looks_right
from tests.support.client import HostedGame
from tests.support.playing import button, caught_up, holding, on_screen, one_entry, seated, tap
from tests.support.thumb import Thumb


@pytest.fixture(params=["phone", "laptop"])
def device(request, visitors):
    return getattr(visitors, request.param)


def table_until(server, kind, rules=("first-blood",), after=0, **options):
    """A game in which Ann, in the south, is offered this kind of action, having taken `after`."""
    options = {"first-blood": {"dice": "entered", **options}}
    game = HostedGame.create(server, rules, options=options)
    while True:
        seat = game.view()["waiting_for"][0]
        offered = [offer["action"] for offer in game.offers(seat)]
        if seat == "a1" and offered[0]["type"] == kind and (after := after - 1) < 0:
            return game
        last = offered[0]["type"] in ("first-blood.muster", *["roll"] * (seat == "a1"))
        game.act(seat, offered[-1 if last else 0])


def test_the_list_builder_takes_a_profile_of_ones_own(server, visitors):
    game = table_until(server, "first-blood.muster")
    page = seated(visitors.phone, game, "a1")
    looks_right(page, "lists")
    tap(button(page, "Toll Wardens"))
    tap(button(page, "Change…"))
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


def test_terrain_is_added_dragged_typed_and_removed(server, visitors):
    game = table_until(server, "first-blood.propose-terrain", scenario="barrow-mist")
    suggested = game.offers("a1")[0]["action"]["pieces"]
    page = seated(visitors.phone, game, "a1")
    tap(button(page, "Propose the terrain"))
    tap(button(page, "Remove"))
    tap(button(page, "+ Polygon"))
    page.get_by_label("Corners").fill("40, 40; 46, 40; 43, 45.5")
    tap(button(page, "+ Rectangle"))
    with holding(page, button(page, "Terrain piece 7")) as drag:
        drag(47, 24)
        expect(alert(page)).to_contain_text("Piece 7 sticks out")
    for label, value in {"x (east)": "30.004", "y (north)": "20", "Angle": "-30.2"}.items():
        field(page, label).fill(value)
    tap(page.get_by_role("checkbox", name="Zonal"))
    expect(alert(page)).to_have_count(0)
    looks_right(page, "terrain")
    *kept, polygon, rectangle = confirm(page, game)["action"]["pieces"]
    assert kept == suggested[1:]
    assert polygon["points"] == [[40, 40], [46, 40], [43, 45.5]]
    assert rectangle == {**rectangle, "x": 30, "y": 20, "angle": 330, "zonal": True}


def test_other_terrain_starts_from_what_was_proposed_and_is_not_sent_at_once(server, visitors):
    game = table_until(server, "first-blood.propose-terrain")
    proposal = game.offers("b1")[0]["action"]
    game.act("b1", proposal)
    page = seated(visitors.phone, game, "a1")
    tap(button(page, "Propose other terrain"))
    tap(button(page, "Remove"))
    assert confirm(page, game)["action"]["pieces"] == proposal["pieces"][1:]


def test_a_draft_outlasts_a_look_back_a_reload_and_the_others_proposal(server, visitors):
    game = table_until(server, "first-blood.propose-terrain")
    page = seated(visitors.phone, game, "a1")
    tap(button(page, "Change… Propose open ground"))
    tap(button(page, "+ Rectangle"))
    field(page, "x (east)").fill("30")
    tap(page.get_by_role("button", name="One move back"))
    tap(page.get_by_role("link", name="Back to now"))
    expect(field(page, "x (east)")).to_have_value("30")
    page.reload()
    expect(field(page, "x (east)")).to_have_value("30")
    game.act("b1", game.offers("b1")[0]["action"])
    expect(page.locator(".outcome")).to_contain_text("Propose other terrain")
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


def test_warriors_are_moved_close_up(server, visitors):
    game = table_until(server, "first-blood.reveal")
    suggested = game.offers("a1")[0]["action"]["warriors"]
    page = seated(visitors.phone, game, "a1")
    assert button(page, "Warrior 2").bounding_box()["width"] > 24
    card = game.view()["state"]["first-blood"]["cards"]["a-1"]
    with holding(page, button(page, "Warrior 2")) as drag:
        drag(card["x"] + 4.2, card["y"] + 4.2)
        expect(alert(page)).to_contain_text('must be within 3"')
        drag(*suggested[0])
        expect(alert(page)).to_contain_text("overlaps Warrior 1")
        drag(card["x"], card["y"])
        expect(alert(page)).to_have_count(0)
    looks_right(page, "warriors")
    first, second, *others = confirm(page, game)["action"]["warriors"]
    assert [first, *others] == [suggested[0], *suggested[2:]]
    assert second == pytest.approx([card["x"], card["y"]], abs=0.1)


def test_each_unit_is_given_a_lane(server, visitors):
    game = table_until(server, "bridge.declare-lanes", ("first-blood", "warband"))
    page = seated(visitors.phone, game, "a1")
    tap(button(page, "Change…"))
    tap(page.get_by_role("radiogroup", name="Pikes").get_by_label("FAST"))
    looks_right(page, "lanes")
    lanes = confirm(page, game)["action"]["lanes"]
    assert [unit for unit, lane in lanes.items() if lane == "fast"] == ["a-2"]


def test_a_report_is_counted_out_and_other_vp_ask_for_their_reason(server, visitors):
    game = table_until(server, "reported.report", positions="untracked")
    page = seated(visitors.phone, game, "a1")
    looks_right(page, "reports")
    tap(button(page, "Report losses"))
    for _ in range(2):
        tap(page.get_by_role("group", name="Bo lost").get_by_role("button", name="More: Pikes"))
        tap(button(page, "More: Mender"))
    tap(page.get_by_role("radiogroup", name="the marker").get_by_label("Bo", exact=True))
    expect(page.locator(".preview")).to_contain_text("Bo +3 VP")
    expect(page.locator(".preview")).to_be_in_viewport()
    tap(button(page, "More: Ann"))
    expect(alert(page)).to_contain_text("what the other VP are for")
    looks_right(page, "report")
    tap(button(page, "No losses; Bo holds"))
    tap(button(page, "Report losses"))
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


def test_a_correction_starts_from_the_whole_report_and_scores_it(server, visitors):
    game = table_until(server, "reported.report", positions="untracked")
    report = {
        "type": "reported.report",
        "losses": {"a-2": 3},
        "holders": {"m1": "b"},
        "vp": {"b": 3},
    }
    game.act("b1", report, reason="Took the relic")
    page = seated(visitors.phone, game, "a1")
    tap(button(page, "Report instead"))
    expect(field(page, "Bo").last).to_have_value("3")
    pikes = page.locator('[data-field="losses.a-2"]')
    for typed in ("-1", "9"):
        field(page, "Pikes (of 8)").first.fill(typed)
        expect(pikes.locator("+ .problem")).to_contain_text("Pikes")
        expect(alert(page)).not_to_contain_text("losses")
    looks_right(page, "correction")
    field(page, "Pikes (of 8)").first.fill("2")
    with one_entry(page):
        tap(button(page, "Confirm"))
    assert game.entries()[-1]["action"] == report | {"losses": {"a-2": 2}}
    game.act("b1", {"type": "reported.confirm"})
    assert game.view()["state"]["first-blood"]["vp"] == {"a": 0, "b": 5}


def test_no_tap_on_a_die_enters_one_until_it_is_confirmed(server, visitors):
    game = table_until(server, "roll", positions="untracked")
    page = at_game(visitors.phone, game, "a1", "b1", tap_guard=True)
    before = game.view()["seq"]
    thumb = Thumb(page)
    for face in "24":
        thumb.twice(button(page, face))
    assert game.view()["seq"] == before
    # On one device the other player's dice come next, in the same place.
    thumb.twice(button(page, "Confirm"))
    expect(page.locator("main")).to_have_attribute("data-role", "b1")
    assert [entry["action"]["die"] for entry in game.entries()[before + 1 :]] == [4]


@pytest.mark.parametrize("rolled", [False, True])
def test_on_one_device_the_other_player_is_asked_to_agree_on_supremacy(server, visitors, rolled):
    game = table_until(server, "reported.report", positions="untracked")
    game.act("a1", {"type": "reported.report"})
    game.act("b1", {"type": "reported.confirm"})
    if rolled:
        game.act("b1", {"type": "roll", "die": 3})
    page = at_game(visitors.phone, game, "a1", "b1")
    expect(page.locator(".trail")).to_contain_text("Ann")
    tap(button(page, "Say that Ann"))
    expect(page.locator("main")).to_have_attribute("data-role", "b1")
    tap(button(page, "Agree that Ann"))
    expect(page.locator("#round")).to_have_text("Round 1")


def test_a_tap_moves_all_the_warriors_as_far_as_they_may_go(server, visitors):
    game = table_until(server, "first-blood.reveal")
    suggested = game.offers("a1")[0]["action"]["warriors"]
    page = seated(visitors.phone, game, "a1")
    table = page.locator("#offers svg.plan")
    expect(table.locator(".guide.ring")).to_have_count(1)
    table.scroll_into_view_if_needed()
    box, spot = table.bounding_box(), on_screen(page, 24, 15)
    tap(table, position={"x": spot["x"] - box["x"], "y": spot["y"] - box["y"]})
    moved = confirm(page, game)["action"]["warriors"]
    [south] = {round(old[1] - new[1], 2) for old, new in zip(suggested, moved, strict=True)}
    assert south > 1, "Until the next card is in the way"


def test_a_card_being_placed_outlasts_a_refusal_a_reload_and_an_undo(server, visitors):
    game = table_until(server, "first-blood.place-card", after=1)
    page = seated(visitors.phone, game, "a1")

    def stands_at(y):
        expect(button(page, "Ranger at")).to_have_accessible_name(f"Ranger at 40, {y}")

    tap(button(page, "Place Ranger"))
    field(page, "x (east)").fill("40")
    field(page, "y (north)").fill("24")
    with visitors.refusals(422):
        tap(button(page, "Confirm"))
        expect(alert(page)).to_contain_text("F8")
    page.reload()
    stands_at(24)
    field(page, "y (north)").fill("3")
    before = game.view()["seq"]
    with one_entry(page):
        tap(button(page, "Confirm"))
    game.post("/undo", "judge", {"to": before, "reason": "A slip."})
    stands_at(3)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_the_plan_can_be_read_on_a_phone_and_marks_the_last_action(server, visitors, motion):
    game = table_until(server, "first-blood.reveal", after=4)
    page = at_game(visitors.phone, game, "a1", reduced_motion=motion)
    game.act("a1", game.offers("a1")[0]["action"])
    caught_up(page, game.view()["seq"])
    glow = page.locator("#scenes .latest .glow")
    expect(glow).to_have_count(8)
    animation = glow.first.evaluate("glow => getComputedStyle(glow).animationName")
    assert (animation == "none") == (motion == "reduce")
    script = """texts => texts.map(text => ({
        size: parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a,
        ...text.getBoundingClientRect().toJSON(),
    }))"""
    assert min(text["size"] for text in page.locator("#scenes text").evaluate_all(script)) >= 12
    labels = page.locator("#scenes .label").evaluate_all(script)
    assert len(labels) == 13, "Two zones, a marker and ten cards"
    for one, other in combinations(labels, 2):
        across = min(one["right"], other["right"]) - max(one["left"], other["left"])
        assert min(across, min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])) <= 0
    expect(page.locator("#scenes .plan-key li").last).to_be_in_viewport(ratio=0.9)
    looks_right(page, "plan")
