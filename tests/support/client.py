"""A hosted game, as a program that speaks HTTP sees it."""

import io
import json
import random
import zipfile


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


def succeeded(response):
    assert response.is_success, f"{response.status_code} {response.text}"
    return response.json()


def refused(response, status, code=None):
    """The problem in a response, which must have that status."""
    assert response.status_code == status, f"{response.status_code} {response.text}"
    assert response.headers["content-type"].startswith("application/problem+json")
    problem = response.json()
    assert code in (None, problem["code"]), problem
    return problem


def sent_events(response):
    """The (id, data) of each server-sent event in a streaming response."""
    fields = {}
    for line in response.iter_lines():
        if line:
            name, _, value = line.partition(": ")
            fields[name] = value
        elif "data" in fields:
            yield int(fields.pop("id")), json.loads(fields.pop("data"))


class HostedLog:
    """`by` is the holder of one of its tokens, or None for a spectator."""

    def __init__(self, server, kind, created):
        self.server = server
        self.id = created["id"]
        self.path = f"/v1/{kind}/{self.id}"
        self.tokens = dict(created.get("tokens", {}))

    def request(self, method, path, by=None, key=None, **options):
        headers = bearer(self.tokens[by] if by else None) | options.pop("headers", {})
        headers |= {"Idempotency-Key": key} if key else {}
        return self.server.http.request(method, self.path + path, headers=headers, **options)

    def get(self, path="", by=None, **query):
        return self.request("GET", path, by, params=query)

    def post(self, path, by=None, body=None, key=None):
        return self.request("POST", path, by, key, json=body)

    def stream(self, by=None, last_event_id=None):
        headers = bearer(self.tokens[by] if by else None)
        headers |= {} if last_event_id is None else {"Last-Event-ID": str(last_event_id)}
        return self.server.http.stream("GET", f"{self.path}/stream", headers=headers)

    def entries(self, by=None):
        entries, after = [], -1
        while after is not None:
            page = succeeded(self.get("/log", by, after=after))
            entries, after = entries + page["entries"], page["next"]
        return entries

    def export(self, by=None):
        response = self.get("/export", by)
        assert response.is_success, response.text
        return response.content

    def lines(self):
        """The stored lines, byte for byte."""
        return zipfile.ZipFile(io.BytesIO(self.export())).read("log.jsonl").splitlines()


class HostedGame(HostedLog):
    def __init__(self, server, created):
        super().__init__(server, "games", created)

    @classmethod
    def create(cls, server, rules=("warband",), sides=(("Ann",), ("Bo",)), **terms):
        body = {"rules": rules, "sides": sides, "judge": True, **terms}
        return cls(server, succeeded(server.http.post("/v1/games", json=body)))

    def view(self, by=None, **query):
        return succeeded(self.get("", by, **query))

    def offers(self, by):
        return succeeded(self.get("/offers", by))["offers"]

    def act(self, by, action, **more):
        return succeeded(self.post("/actions", by, {"action": action, **more}))

    def play(self, seed=0, until=lambda view: False, most=2000):
        """Pick among offers at random, to the result or `until`. Gives the last view."""
        picker = random.Random(seed)
        for _ in range(most):
            view = self.view()
            if view["result"] or until(view):
                return view
            seat = picker.choice(view["waiting_for"])
            self.act(seat, picker.choice(self.offers(seat))["action"])
        raise AssertionError(f"The game did not end in {most} actions.")
