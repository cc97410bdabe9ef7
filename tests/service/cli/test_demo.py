import re
import signal
import subprocess

import httpx
import pytest

from tests.support.client import bearer, succeeded
from tests.support.process import WARBAND, needs_signals


@needs_signals
@pytest.mark.process
def test_the_demo_serves_a_finished_tournament_and_a_game_that_waits(tmp_path):
    command = [WARBAND, "demo", "--port", "0", "--bot", "random"]
    with subprocess.Popen(
        command, cwd=tmp_path, text=True, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as demo:
        try:
            printed = "".join(demo.stdout.readline() for _ in range(5))
            url, game, seat = re.search(r"(http\S+)/games/(\w+)/join#(\w+)", printed).groups()
            event = re.search(r"/tournaments/\w+", printed)[0]
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as http:
                assert succeeded(http.get(f"/v1{event}"))["winner"]
                audit = succeeded(http.get(f"/v1{event}/audit"))
                assert (audit["complete"], audit["games"]) == (True, 7)
                assert "Bots&#39; Cup" in http.get(event).text
                assert succeeded(http.get(f"/v1/games/{game}/offers", headers=bearer(seat)))[
                    "offers"
                ]
        finally:
            demo.send_signal(signal.SIGINT)
    assert demo.returncode == 0
    assert list(tmp_path.iterdir()) == []
