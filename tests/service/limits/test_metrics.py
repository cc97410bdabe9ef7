from prometheus_client.parser import text_string_to_metric_families

from tests.service.limits.watching import metric
from tests.support.duel import STRIKE


def test_metrics_count_entries_and_requests_by_route(server, game):
    labels = 'method="POST",route="/v1/games/{id}/actions",status="201"'
    names = ["warband_entries_total", f"warband_request_seconds_count{{{labels}}}"]
    before = [metric(server, name) for name in names]
    game.act("a1", STRIKE)
    after = [metric(server, name) for name in names]
    assert after[0] > before[0]  # A bot may be playing in another game.
    assert after[1] == before[1] + 1


def test_metrics_are_for_prometheus_and_hold_nothing_that_a_caller_chose(server, game):
    server.http.get("/chosen-path")
    server.http.request("PATCH", game.path)
    response = server.http.get("/metrics")
    assert response.headers["content-type"].startswith("text/plain; version=0.0.4")
    names = {family.name for family in text_string_to_metric_families(response.text)}
    assert {"warband_collisions", "warband_open_streams", "warband_logs_in_memory"} <= names
    assert not [word for word in ("chosen-path", "PATCH", game.id) if word in response.text]
