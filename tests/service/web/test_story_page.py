"""Telling the story from a phone."""

from playwright.sync_api import expect

from tests.service.web.seats import agree, at_game, press
from tests.support.browser import assert_accessible, photograph
from tests.support.client import succeeded
from tests.support.duel import STEP_BACK, STRIKE
from tests.support.playing import one_entry

ANSWER = "The hatchet bites.\n\nShe <b>laughs</b>."


def test_the_struck_player_answers_out_of_turn_loses_no_word_and_erases(game, visitors):
    succeeded(game.post("/story", "judge", {"text": "Rain on the old bridge.\nNobody yields."}))
    game.act("a1", STRIKE, narration="He swings low.")
    page = at_game(visitors.phone, game, "b1")
    words = page.get_by_label("Your words")

    for news in ("#news-6", "#news-told-6"):
        expect(page.locator(news)).to_be_in_viewport(ratio=0.9)
    press(page, "Tell")
    page.locator("#answering").click()
    words.fill(ANSWER)
    with one_entry(page):
        game.act("a1", STEP_BACK)
    expect(words).to_be_focused()
    expect(words).to_have_value(ANSWER)
    page.reload()
    press(page, "Tell")
    expect(words).to_have_value(ANSWER)
    assert_accessible(page)
    photograph(page, "story-telling", whole=False)
    with one_entry(page):
        page.get_by_role("button", name="Tell it").dblclick()
    told = game.entries()[-1]
    assert (told["seq"], told["action"]["about"], told["narration"]) == (8, 6, ANSWER)
    expect(page.locator("#passage-8 blockquote p")).to_have_text(ANSWER.split("\n\n"))
    assert_accessible(page)
    photograph(page, "story")

    page.locator("#entry-1 [data-tell]").click()
    expect(words).to_have_value("")
    words.fill("He came from the north.")
    with one_entry(page):
        press(page, "Tell it")
    assert game.entries()[-1]["action"]["about"] == 1

    expect(page.locator("#passage-6 form")).to_have_count(0)
    page.locator("#passage-8").get_by_role("button", name="Erase").click()
    with one_entry(page):
        agree(page)
    assert "laughs" not in page.content()


def test_words_told_before_a_move_are_still_news_to_the_other_player(game, visitors):
    told = succeeded(game.post("/story", "a1", {"text": "Rain on the old bridge."}))["seq"]
    moved = game.act("a1", STRIKE)["seq"]
    page = at_game(visitors.phone, game, "b1")
    for news in (f"#news-{moved}", f"#news-told-{told}"):
        expect(page.locator(news)).to_be_in_viewport(ratio=0.9)
    photograph(page, "story-news", whole=False)
