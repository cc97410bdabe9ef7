"""What a game's page does for every ruleset: its frame, replay, a judge, and watching."""

import re

import pytest
from playwright.sync_api import expect

from tests.service.first_blood import table
from tests.service.web.seats import agree, at_game, headers_of, press, undo
from tests.service.web.wire import Wire
from tests.support.browser import assert_accessible
from tests.support.duel import STEP_BACK, STRIKE, duel, passing
from tests.support.playing import button, caught_up, one_entry
from tests.support.process import KILL


def open_form(page, summary):
    page.get_by_text(summary, exact=True).click()
    return page.locator("details", has_text=summary)


def test_a_proposal_outlasts_the_others_move_and_ends_the_game_when_accepted(visitors, game):
    ann, bo = at_game(visitors.laptop, game, "a1"), at_game(visitors.phone, game, "b1")
    form = open_form(bo, "Propose an ending")
    form.get_by_label("Result").select_option(label="Ann wins")
    form.get_by_label("Why?").fill("The hall closes")
    with one_entry(bo):
        game.act("a1", STRIKE)
    expect(form.get_by_label("Why?")).to_be_focused()
    press(bo, "Propose")
    expect(ann.locator("#turn")).to_contain_text("Bo proposes to end the game: victory for Ann")
    press(ann, "Accept")
    expect(bo.locator("#status")).to_contain_text("Victory for Ann")
    expect(bo.locator("#entries")).to_contain_text("The hall closes")


def test_a_judge_notes_rewinds_reverses_that_and_rules(visitors, game):
    judge = at_game(visitors.phone, game, "judge")
    open_form(judge, "Note a ruling that changes nothing").get_by_label("Ruling").fill("Play on")
    press(judge, "Add it to the log")
    expect(judge.locator("#entry-5")).to_contain_text("Play on")
    judge.get_by_role("link", name="Show move 3", exact=True).click()
    judge.locator("#from-here").get_by_label("Reason").fill("Wrong lane")
    press(judge, "Rewind the game to here")
    agree(judge)
    expect(judge.locator("#status")).to_have_text("Waiting for Bo")
    press(judge, "Reverse the last rewind")
    expect(judge.locator("#status")).to_have_text("Waiting for Ann")
    form = open_form(judge, "Rule on the result")
    form.get_by_label("Result").select_option(label="Bo wins")
    form.get_by_label("Score of Bo").fill("7")
    form.get_by_label("Reason").fill("Slow play")
    assert_accessible(judge)
    press(judge, "End the game")
    expect(judge.locator("#status")).to_contain_text("Victory for Bo, 7–0")


def test_every_seat_is_told_when_a_judge_acts_for_one_or_gives_a_new_link(visitors, game):
    bo, judge = at_game(visitors.phone, game, "b1"), at_game(visitors.laptop, game, "judge")
    game.act("judge", STEP_BACK, reason="Flat battery", **{"for": "a1"})
    expect(bo.locator("#announced")).to_contain_text("The judge acts for Ann")
    open_form(judge, "Give somebody a new link").get_by_role("button", name="Ann").click()
    expect(judge.get_by_role("alertdialog")).to_contain_text("Ann")
    assert game.view("a1")["you"] == "a1"
    agree(judge)
    expect(bo.locator("#announced")).to_contain_text("The judge gives Ann a new link")
    ann = visitors.phone(judge.get_by_label("Link for Ann", exact=True).input_value())
    press(ann, "Take this seat")
    expect(ann.locator("#status")).to_have_text("Your turn")


def test_arrow_keys_go_through_the_game_and_any_moment_has_a_link_and_a_fork(visitors, game):
    game.act("a1", STRIKE)
    page = at_game(visitors.laptop, game)
    mender = page.locator('[data-piece="b1-1"]:visible')
    struck = mender.text_content()
    for key, at in [("ArrowLeft", 4), ("ArrowLeft", 3), ("ArrowRight", 4)]:
        page.keyboard.press(key)
        expect(page.locator("#status")).to_have_text(f"Move {at} of 5")
    whole = mender.text_content()
    assert whole != struck
    game.act("a1", STEP_BACK)
    expect(page.locator("#status")).to_have_text("Move 4 of 6")

    page.context.grant_permissions(["clipboard-read"])
    press(page, "Link to this moment")
    other = visitors.phone(page.evaluate("navigator.clipboard.readText()"))
    expect(other.locator("#scrubber")).to_have_value("4")
    expect(other.locator("#news")).to_contain_text("Round 1 begins")
    for part in ("#news", "#scrubber", "#forking"):
        expect(other.locator(part)).to_be_in_viewport(ratio=1)
    press(other, "Play on from here in a copy")
    expect(other.locator("#about")).to_contain_text("from move 4")
    expect(other.locator("#status")).to_have_text("Your turn, Ann")
    expect(other.locator('[data-piece="b1-1"]:visible')).to_have_text(whole)

    page.locator("#scrubber").press("End")
    expect(page.locator("#status")).to_have_text("Waiting for Bo")
    assert "at=" not in page.url


def test_a_fork_of_hidden_cards_is_refused_in_words(visitors, server):
    game = table.placing(server)
    game.act("a1", table.card(0))
    page = at_game(visitors.phone, game, "b1")
    press(page, "Play on from here in a copy")
    expect(page.get_by_role("alert")).to_contain_text("Fork it after the result")


def test_a_player_reads_their_last_action_and_all_that_stands_since(server, game):
    game.act("a1", STRIKE)
    game.post("/undo", "a1")
    game.act("a1", STEP_BACK)
    game.act("a1", passing("a1"))

    def news(*holders):
        page = server.http.get(f"/games/{game.id}", headers=headers_of(game, *holders))
        return [int(seq) for seq in re.findall(r'id="told-(\d+)"', page.text)]

    assert (news("a1"), news("b1"), news()) == ([8], [4, 6, 7, 8], [8])


def test_a_spectator_misses_nothing_across_a_restart(visitors, own_server):
    game = duel(own_server)
    page = at_game(visitors.phone, game)
    game.act("a1", STRIKE)
    expect(page.locator(".last")).to_contain_text("Hatchet")
    with visitors.server_down():
        own_server.stop(KILL)
        try:
            expect(page.locator("#connection")).to_contain_text("Connection lost")
            assert_accessible(page)
        finally:
            own_server.start()
        game.act("a1", STEP_BACK)
        caught_up(page, 6)
        expect(page.locator("#connection")).to_be_hidden()


def test_a_phone_shows_the_turn_the_score_and_the_table_at_once(visitors, server):
    game = table.created(server)
    view = game.play(seed=3, until=lambda view: any(view["state"]["first-blood"]["vp"].values()))
    game.act("a1", {"type": "roll", "die": 6})
    page, vp = at_game(visitors.phone, game, "a1"), view["state"]["first-blood"]["vp"]
    expect(page.locator("#score b")).to_have_text([str(vp.get(side, 0)) for side in "ab"])
    for part in ("#status", "#score", "#scenes .plan"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def places(page, *parts):
    return [page.locator(each).first.bounding_box() for each in parts]


def test_nothing_moves_when_the_other_side_acts_or_during_a_replay(visitors, game):
    page = at_game(visitors.phone, game, "b1")
    frame = ("#turn", "#back", "#on", "#scenes")
    before, hand = places(page, *frame), places(page, "#at-hand")[0]["y"]

    def is_steady():
        return places(page, *frame) == before and places(page, "#at-hand")[0]["y"] == hand

    for path, body in [
        ("/actions", {"action": STRIKE, "narration": "A long tale. " * 40}),
        ("/rulings", {"reason": "The hall closes"}),
        ("/actions", {"action": STEP_BACK}),
    ]:
        with one_entry(page):
            game.post(path, "a1", body)
        assert is_steady()
    for wanted in ("#status", "#goal", "#scenes", "#offers button"):
        expect(page.locator(wanted).first).to_be_in_viewport(ratio=1)
    spot = before[1]["x"] + 20, before[1]["y"] + 20
    for move in (5, 4, 3, 2):
        page.touchscreen.tap(*spot)
        expect(page.locator("#status")).to_have_text(f"Move {move} of 6")
        assert is_steady()


def test_a_move_that_came_too_late_is_told_so_even_when_the_turn_is_over(visitors, game):
    page = at_game(visitors.phone, game, "a1")
    Wire(page).before_first_action = lambda: game.act("a1", passing("a1"))
    for name in ("End turn", "Confirm"):
        button(page, name).click()
    expect(page.locator(".toast")).not_to_be_empty()
    expect(page.locator("#status")).to_have_text("Waiting for Bo")
    expect(page.locator(".toast")).to_be_empty()
    assert game.view()["seq"] == 5


def test_an_undo_that_came_too_late_is_told_so_for_a_moment(visitors, game):
    game.act("a1", STRIKE)
    page = at_game(visitors.phone, game, "a1")

    def overtake(route):
        game.act("a1", STEP_BACK)
        route.continue_()

    page.route("**/undo?*", overtake, times=1)
    with visitors.refusals(409):
        undo(page, "Take back 1 move")
        expect(page.get_by_role("alert")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    assert game.view()["seq"] == 6


OVERHEAR = """
    window.heard = [];
    navigator.vibrate = () => heard.push("buzz");
    OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => heard.push("sound");
"""


@pytest.mark.parametrize("alert", ["", "sound", "buzz"])
def test_a_turn_is_told_only_in_the_way_that_was_chosen(visitors, game, alert):
    page = at_game(visitors.phone, game, "b1")
    expect(page.locator("#alert")).to_have_value("")
    page.locator("#alert").select_option(alert)
    page.reload()
    page.evaluate(f"() => {{{OVERHEAR}}}")
    page.locator("#status").click()
    for action, told in ((STRIKE, set()), (STEP_BACK, {alert} - {""})):
        with one_entry(page):
            game.act("a1", action)
        assert set(page.evaluate("heard")) == told


def test_a_hidden_page_learns_of_its_turn_without_a_stream(visitors, game):
    page = at_game(visitors.phone, game, "b1")
    page.locator("#alert").select_option("buzz")
    page.locator("#status").click()
    page.evaluate(f"() => {{{OVERHEAR}}}")
    page.evaluate("""() => {
        Object.defineProperty(document, "hidden", {value: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }""")
    game.act("a1", passing("a1"))
    page.wait_for_function("() => heard.length", polling=100)
    caught_up(page, 4)


def test_a_used_invitation_opens_the_game_for_whoever_used_it(visitors, game):
    link = f"{game.server.url}/games/{game.id}/join#{game.tokens['b1']}"
    bo = visitors.phone(link)
    press(bo, "Take this seat")
    expect(bo.locator("main")).to_have_attribute("data-role", "b1")
    bo.goto(link)
    expect(bo.locator("main")).to_have_attribute("data-role", "b1")
    assert game.view()["seq"] == 5
