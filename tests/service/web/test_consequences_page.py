"""A consequence is proposed on one phone, and agreed on another."""

from playwright.sync_api import expect

from tests.service.web.seats import at_game
from tests.support.browser import assert_accessible, photograph
from tests.support.duel import duel
from tests.support.playing import button, one_entry, tap

STORY = "The bridge <b>falls</b> under them both."


def test_a_consequence_is_proposed_read_and_agreed(visitors, server_process):
    game = duel(server_process, options={"warband": {"consequences": True, "across_middle": True}})
    ann, bo = (at_game(visitors.phone, game, seat) for seat in ("a1", "b1"))
    photograph(ann, "consequence-turn")
    tap(bo.locator(".offer-group summary"))  # It is not Bo's turn.
    photograph(bo, "consequence-kinds")
    tap(button(bo, "Units lose POWER"))
    for count in bo.locator(".inputs input").all():
        expect(count).to_have_value("0")
    expect(bo.locator(".words input")).to_be_hidden()
    bo.locator(".words :required").fill(STORY)
    bo.locator(".confirm").evaluate("confirm => confirm.scrollIntoView()")
    tap(button(bo, "Confirm"))
    expect(bo.locator(".said .problem")).to_be_in_viewport()
    expect(bo.locator(".inputs")).to_be_in_viewport(ratio=1)
    tap(button(bo, "More: Ann"))
    tap(button(bo, "More: Bo"))
    expect(bo.locator(".preview")).to_contain_text("Reaver")
    photograph(bo, "consequence-form")
    with one_entry(bo, ann):
        tap(button(bo, "Confirm"))
    asked, waiting = ann.locator(".proposal"), bo.locator(".proposal")
    expect(asked.get_by_text(STORY)).to_be_in_viewport()
    expect(asked.locator("summary")).to_contain_text(
        game.get("/offers", "a1").json()["offers"][-2]["detail"]
    )
    expect(waiting.get_by_role("button")).to_have_text(["Withdraw"])
    assert_accessible(ann)
    photograph(ann, "consequence-asked", whole=False)
    photograph(bo, "consequence-waiting", whole=False)
    with one_entry(ann, bo):
        tap(asked.get_by_role("button", name="Agree"))
    expect(waiting).to_have_count(0)
    units = game.get("").json()["state"]["warband"]["units"]
    assert [unit["power"] for unit in units.values()] == [10, 8]

    tap(ann.locator(".offer-group summary"))
    tap(button(ann, "A Unit arrives"))
    ann.locator(".own-words input").fill("Wren")
    ann.locator(".words :required").fill("A horn sounds.")
    with one_entry(ann, bo):
        tap(button(ann, "Confirm"))
    expect(bo.locator(".proposal summary")).to_contain_text("Wren")
    with one_entry(ann, bo):
        tap(ann.locator(".proposal").get_by_role("button", name="Withdraw"))
    expect(bo.locator(".proposal")).to_have_count(0)
