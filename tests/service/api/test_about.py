"""What the host says about itself."""

import re

from tests.support.client import succeeded

GAME_ROUTES = """
    get: /offers /log /stream /board.svg /export /audit /report.html /review
    post: /actions /checks /undo /undo/{seq}/accept /undo/{seq}/decline /redo /rulings
    post: /rulings/{seq}/accept /rulings/{seq}/decline /forks /seats/{seat}/token
"""


def test_the_host_reports_its_health(server):
    assert succeeded(server.http.get("/healthz")) == {"status": "ok"}
    assert succeeded(server.http.get("/readyz")) == {"status": "ready"}


def test_the_rules_list_options_actions_and_content(server):
    plugins = {p["name"]: p for p in succeeded(server.http.get("/v1/rules"))["plugins"]}
    warband = plugins["warband"]
    assert warband["options"]["properties"]["unit_points"]["default"] == 100
    assert "target" in warband["actions"]["warband.play"]["properties"]
    assert warband["content"]["cards"]["hatchet"]["power"] == 3


def test_openapi_lists_every_route(server):
    response = server.http.get("/openapi.json")
    document = succeeded(response)
    listed = {(method, path) for path, methods in document["paths"].items() for method in methods}
    reads = ["/healthz", "/readyz", "/openapi.json", "/v1/key", "/v1/rules", "/v1/games/{id}"]
    expected = {("post", "/v1/games"), ("post", "/v1/imports"), *(("get", path) for path in reads)}
    for line in GAME_ROUTES.strip().splitlines():
        method, paths = line.split(":")
        expected |= {(method.strip(), "/v1/games/{id}" + path) for path in paths.split()}
    assert listed >= expected
    operations = [document["paths"][path][method] for method, path in listed]
    assert len({operation["operationId"] for operation in operations}) == len(operations)
    assert all(operation["summary"] for operation in operations)
    references = re.findall(r'"#/components/(\w+)/([^"]+)"', response.text)
    assert references
    assert all(name in document["components"][section] for section, name in references)
