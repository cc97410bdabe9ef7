"""What a game's page does for every ruleset: going back, endings, a judge, and watching."""

import re

from playwright.sync_api import expect

from tests.service.first_blood import table
from tests.service.web.seats import at_game, headers_of, press
from tests.support.browser import assert_accessible
from tests.support.client import succeeded
from tests.support.duel import STEP_BACK, STRIKE, duel, passing, position
from tests.support.playing import caught_up, one_entry
from tests.support.process import KILL


def open_form(page, summary):
    page.get_by_text(summary, exact=True).click()
    return page.locator("details", has_text=summary)


def test_ones_own_action_is_undone_struck_through_and_redone(visitors, game):
    game.act("a1", STRIKE)
    struck, ann = position(game.view()), at_game(visitors.phone, game, "a1")
    press(ann, "Undo")
    expect(ann.locator("#entry-5 del")).to_contain_text("Hatchet")
    assert_accessible(ann)
    press(ann, "Redo")
    expect(ann.locator("#entries del")).to_have_count(0)
    assert position(game.view()) == struck


def test_a_request_to_go_back_is_withdrawn_declined_or_accepted(visitors, game):
    ann, bo = at_game(visitors.laptop, game, "a1"), at_game(visitors.phone, game, "b1")
    for page, answer in ((ann, "Withdraw"), (bo, "Decline"), (bo, "Accept")):
        assert position(game.view()) == position(game.view(at=4))
        ann.get_by_role("link", name="Show the game after entry 2", exact=True).click()
        with one_entry(ann, bo):
            press(ann, "Ask to go back to here")
        expect(bo.locator("#turn")).to_contain_text("Ann asks to go to the game after entry 2")
        expect(ann.get_by_role("button", name="Accept")).to_have_count(0)
        with one_entry(ann, bo):
            press(page, answer)
    assert position(game.view()) == position(game.view(at=2))


def test_a_proposal_outlasts_the_others_move_and_ends_the_game_when_accepted(visitors, game):
    ann, bo = at_game(visitors.laptop, game, "a1"), at_game(visitors.phone, game, "b1")
    form = open_form(bo, "Propose an ending")
    form.get_by_label("Result").select_option(label="Ann wins")
    form.get_by_label("Reason").fill("The hall closes")
    with one_entry(bo):
        game.act("a1", STRIKE)
    expect(form.get_by_label("Reason")).to_be_focused()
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
    judge.get_by_role("link", name="Show the game after entry 3", exact=True).click()
    judge.locator("#from-here").get_by_label("Reason").fill("Wrong lane")
    press(judge, "Rewind the game to here")
    expect(judge.locator("#status")).to_have_text("Waiting for Bo")
    press(judge, "Reverse the last rewind")
    expect(judge.locator("#status")).to_have_text("Waiting for Ann")
    form = open_form(judge, "Rule on the result")
    form.get_by_label("Result").select_option(label="Bo wins")
    form.get_by_label("Score of Bo").fill("7")
    form.get_by_label("Reason").fill("Slow play")
    assert_accessible(judge)
    press(judge, "End the game")
    expect(judge.locator("#status")).to_contain_text("Victory for Bo, 0–7")


def test_every_seat_is_told_when_a_judge_acts_for_one_or_gives_a_new_link(visitors, game):
    bo, judge = at_game(visitors.phone, game, "b1"), at_game(visitors.laptop, game, "judge")
    game.act("judge", STEP_BACK, reason="Flat battery", **{"for": "a1"})
    expect(bo.locator("#announced")).to_contain_text("The judge acts for Ann")
    open_form(judge, "Give somebody a new link").get_by_role("button", name="Ann").click()
    expect(bo.locator("#announced")).to_contain_text("The judge gives Ann a new link")
    ann = visitors.phone(judge.get_by_label("Link for Ann", exact=True).input_value())
    press(ann, "Take this seat")
    expect(ann.locator("#status")).to_have_text("Your turn, Ann")


def test_arrow_keys_go_through_the_game_and_any_moment_has_a_link_and_a_fork(visitors, game):
    game.act("a1", STRIKE)
    page = at_game(visitors.laptop, game)
    mender = page.locator('[data-piece="b1-1"]:visible')
    expect(mender).to_contain_text("3/9")
    for key, at in [("ArrowLeft", 4), ("ArrowLeft", 3), ("ArrowRight", 4)]:
        page.keyboard.press(key)
        expect(page.locator("#status")).to_have_text(f"After entry {at} of 5")
    expect(mender).to_contain_text("9/9")
    game.act("a1", STEP_BACK)
    expect(page.locator("#status")).to_have_text("After entry 4 of 6")

    link = page.get_by_role("link", name="Link to this moment").evaluate("link => link.href")
    other = visitors.phone(link)
    expect(other.locator("#scrubber")).to_have_value("4")
    expect(other.locator("#scrubber")).to_be_in_viewport()
    expect(other.locator("#caption")).to_contain_text("Round 1 begins")
    for part in ("#caption", "#forking"):
        expect(other.locator(part)).to_be_in_viewport(ratio=1)
    press(other, "Fork from here")
    expect(other.locator("#heading")).to_contain_text("forked at entry 4")
    expect(other.locator("#status")).to_have_text("Your turn, Ann")
    expect(other.locator('[data-piece="b1-1"]:visible')).to_contain_text("9/9")

    page.locator("#scrubber").press("End")
    expect(page.locator("#status")).to_have_text("Waiting for Bo")
    assert "at=" not in page.url


def test_a_fork_of_hidden_cards_is_refused_in_words(visitors, server):
    game = table.placing(server)
    game.act("a1", table.card(0))
    page = at_game(visitors.phone, game, "b1")
    press(page, "Fork from here")
    expect(page.get_by_role("alert")).to_contain_text("Fork it after the result")


def test_without_secrets_a_shared_screen_follows_the_turn(visitors, game):
    page = at_game(visitors.phone, game, "a1", "b1")
    expect(page.locator("#status")).to_have_text("Your turn, Ann")
    game.act("a1", passing("a1"))
    expect(page.locator("#status")).to_have_text("Your turn, Bo")


def test_a_player_reads_their_last_action_and_all_that_stands_since(server, game):
    game.act("a1", STRIKE)
    game.post("/undo", "a1")
    game.act("a1", STEP_BACK)
    game.act("a1", passing("a1"))

    def news(*holders):
        page = server.http.get(f"/games/{game.id}", headers=headers_of(game, *holders))
        return [int(seq) for seq in re.findall(r'id="news-(\d+)"', page.text)]

    assert (news("a1"), news("b1"), news()) == ([8], [4, 6, 7, 8], [8])


def hand_over(page, name):
    return page.get_by_role("link", name=f"Pass the device: I am {name}")


def test_a_shared_screen_hides_a_list_as_soon_as_it_is_chosen(visitors, server):
    game = table.created(server)
    page = at_game(visitors.phone, game, "a1", "b1")
    game.act("a1", table.muster(*table.ANNS))
    expect(hand_over(page, "Bo")).to_be_visible()
    assert "Ogre" not in page.content()


def test_a_shared_screen_shows_a_face_down_card_only_when_its_owner_asks(visitors, server):
    game = table.placing(server)
    for seat, place in (("a1", table.card(0)), ("b1", table.card(0, y=40))):
        game.act(seat, place)
    page = at_game(visitors.phone, game, "a1", "b1")

    def known():
        return [card for card in ("Ogre a-1", "Riders b-1") if card in page.text_content("main")]

    assert known() == []  # Not even on Ann's turn: the device may be in anybody's hand.
    hand_over(page, "Ann").click()
    expect(page.locator("#status")).to_have_text("Your turn, Ann")
    assert known() == ["Ogre a-1"]
    game.act("a1", table.card(1, x=30))
    expect(hand_over(page, "Bo")).to_be_visible()
    assert known() == []
    page.reload()
    assert known() == []
    hand_over(page, "Bo").click()
    expect(page.locator("#status")).to_have_text("Your turn, Bo")
    assert known() == ["Riders b-1"]
    assert page.evaluate("history.length") == 2  # Back leads to no earlier view.
    page.get_by_role("link", name="Ann", exact=True).click()
    expect(page.locator("main")).to_contain_text("Ogre a-1")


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


def test_a_connection_that_only_falls_silent_is_noticed_and_mended(visitors, game):
    page, held = visitors.phone(game.server.url), []
    page.clock.install()
    page.goto(f"/games/{game.id}")
    with one_entry(page):
        game.act("a1", STRIKE)
    page.route("**/stream?*", lambda route: held.append(route))
    page.clock.run_for(50_000)
    expect(page.locator("#connection")).to_be_visible()
    game.act("a1", STEP_BACK)
    page.unroute("**/stream?*")
    page.clock.run_for(20_000)
    caught_up(page, 6)
    expect(page.locator("#connection")).to_be_hidden()


def test_a_write_whose_answer_is_lost_happens_once(visitors, game):
    game.act("a1", STRIKE)
    game.act("a1", STEP_BACK)
    page = at_game(visitors.phone, game, "a1")

    def lose_the_answer(route):
        assert route.fetch().ok
        route.abort()

    page.route("**/undo?*", lose_the_answer, times=1)
    with visitors.server_down(), page.expect_response("**/undo?*") as retried:
        press(page, "Undo")
    assert retried.value.json()["seq"] == succeeded(game.get("/log"))["seq"] == 7


def test_a_phone_shows_the_turn_the_score_and_the_table_at_once(visitors, server):
    game = table.created(server)
    view = game.play(seed=3, until=lambda view: any(view["state"]["first-blood"]["vp"].values()))
    game.act("a1", {"type": "roll", "die": 6})
    page, vp = at_game(visitors.phone, game, "a1"), view["state"]["first-blood"]["vp"]
    expect(page.locator("#score b")).to_have_text([str(vp.get(side, 0)) for side in "ab"])
    for part in ("#status", "#score", "#scenes .plan"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
