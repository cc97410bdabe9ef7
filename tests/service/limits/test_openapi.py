"""schemathesis, on real logs that are ready for each route, with a token that may use it."""

import io

import pytest
import requests
import schemathesis
import urllib3
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.service.limits import route_table as table
from tests.support.client import bearer
from warband_service.app import create_litestar
from warband_service.web.openapi import openapi_document

SCHEMA = schemathesis.openapi.from_dict(openapi_document(create_litestar()))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
EXAMPLES = 8
OPERATIONS = {
    name.replace(" ", f" {prefix}"): (make, row)
    for prefix, make, rows in (
        ("", table.new_game, table.HOST_ROWS),
        (table.GAME, table.new_game, table.GAME_ROWS),
        (table.EVENT, table.new_event, table.EVENT_ROWS),
        (table.EVENT, table.new_teams, table.TEAM_ROWS),
    )
    for name, row in rows.items()
    if not name.endswith(("/stream", "/import/preview"))  # The second is for our own page alone.
}


class ThroughHttpx(requests.adapters.HTTPAdapter):
    """schemathesis sends with requests, and the service in this process answers httpx."""

    def __init__(self, http):
        super().__init__()
        self._http = http

    def send(self, request, **_):
        headers = {name: value.encode("latin-1") for name, value in request.headers.items()}
        answer = self._http.request(
            request.method, request.path_url, headers=headers, content=request.body
        )
        body, head = io.BytesIO(answer.content), answer.headers.multi_items()
        raw = urllib3.HTTPResponse(body, head, answer.status_code, 11, preload_content=False)
        return self.build_response(request, raw)


@pytest.mark.parametrize("name", OPERATIONS)
def test_no_request_gets_a_500_or_an_answer_unlike_the_document(host, name):
    (method, path), (make, row) = name.split(" "), OPERATIONS[name]
    operation, session = SCHEMA[path][method], requests.Session()
    session.trust_env = False
    session.adapters = {"": ThroughHttpx(host.client())}
    likeliest = ["organiser"] if path.startswith(table.EVENT) else ["host key", "a1", "b1", "judge"]
    holder = next(kind for kind in likeliest if kind in row.allowed)

    def prepared():
        log = make(host, **row.terms)
        real = {k: str(v) for k, v in table.ready(log, row).items() if f"{{{k}}}" in path}
        return log, real

    def send(case, **body):
        headers = bearer((host.tokens | log.tokens)[holder])
        response = case.call(host.origin, session, headers, allow_redirects=False, **body)
        case.validate_response(response, checks=CHECKS)
        return response

    cases = st.one_of(
        [operation.as_strategy(generation_mode=m) for m in schemathesis.GenerationMode]
    )

    @settings(
        max_examples=EXAMPLES,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(cases, st.integers(0, 3))
    def send_generated(case, way):
        kept = real if way < 3 else {k: v for k, v in real.items() if k == "id"}
        case.path_parameters = (case.path_parameters or {}) | kept
        send(case)

    with session:
        # One request that must succeed, so that no route's own answer goes unchecked.
        log, real = prepared()
        body = {"data": row.body(log)} if callable(row.body) else {"json": row.body}
        assert send(operation.Case(path_parameters=real), **body).status_code < 300
        if method != "GET":
            log, real = prepared()
        send_generated()
