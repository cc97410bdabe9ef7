"""Two team-mates at one device, each with a hand of their own."""

from playwright.sync_api import expect

from tests.service.api.test_gambit import cut
from tests.service.web.seats import at_game, press
from tests.support.browser import assert_accessible
from tests.support.gambit import GAMBIT
from tests.support.process import ServerProcess


def test_each_sees_only_their_own_hand_after_a_hand_over(visitors, tmp_path):
    with ServerProcess(tmp_path, "--plugin", GAMBIT) as server:
        game = cut(server)
        page = at_game(visitors.phone, game, "a1", "a2")

        def hands():
            return [name for name in ("Ann", "Cy") if f"{name} holds" in page.content()]

        for name, turns in (("Ann", ("a1", "b1")), ("Cy", ())):
            expect(page.locator("#hand-over")).to_contain_text(name)
            assert hands() == []
            press(page, f"Pass the device: I am {name}")
            expect(page.locator("#hand-over")).to_have_count(0)
            assert hands() == [name]
            for seat in turns:
                game.act(seat, game.offers(seat)[0]["action"])
        assert_accessible(page)
        page.close()
