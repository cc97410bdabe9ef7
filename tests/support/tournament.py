"""A hosted tournament, as a program that speaks HTTP sees it."""

from dataclasses import replace
from unittest import mock

from tests.support.client import HostedGame, HostedLog, succeeded
from warband_core.log.formats import FORMAT
from warband_core.tournament.start import start_tournament

ORGANISER = "organiser"


class HostedTournament(HostedLog):
    """Holders are `organiser`, `p1` … and `j1` …. The named steps must succeed."""

    def __init__(self, server, created):
        super().__init__(server, "tournaments", created)

    @classmethod
    def create(cls, server, players=(), name="Spring Open", format=FORMAT, **terms):
        """`players` is their names, or how many there are. An older `format` needs a `Server`."""

        def start(new, *rest):
            return start_tournament(replace(new, format=format), *rest)

        with mock.patch("warband_service.hosting.kinds.creation.start_tournament", start):
            created = server.http.post("/v1/tournaments", json={"name": name, **terms})
        event = cls(server, succeeded(created))
        numbered = isinstance(players, int)
        for player in [f"Entrant {n + 1}" for n in range(players)] if numbered else players:
            event.enter(player)
        return event

    def view(self, by=None):
        return succeeded(self.get("", by))

    def do(self, path, by=ORGANISER, **body):
        return succeeded(self.post(path, by, body))

    def delete(self, path, by=ORGANISER, **body):
        return self.request("DELETE", path, by, json=body)

    def enter(self, name, by=ORGANISER, **details):
        entered = self.do("/players", by, name=name, **details)
        self.tokens[entered["player"]] = entered["token"]
        return entered["player"]

    def appoint(self, name):
        appointed = self.do("/judges", name=name)
        self.tokens[appointed["judge"]] = appointed["token"]
        return appointed["judge"]

    def import_players(self, file, by=ORGANISER, key=None, **query):
        response = self.request("POST", "/players/import", by, key, content=file, params=query)
        for row in response.json().get("players", ()):
            if "token" in row:
                self.tokens[row["player"]] = row["token"]
        return response

    def put_list(self, player, file, by=None, **query):
        path = f"/players/{player}/list"
        return self.request("PUT", path, by or player, content=file, params=query)

    def players(self):
        return {each["player"]: each for each in succeeded(self.get("/players"))["players"]}

    def pair(self, pairings=None, **terms):
        return self.do("/rounds", pairings=pairings, **terms)

    def round(self, number):
        return succeeded(self.get(f"/rounds/{number}"))

    def table(self, round_number, number):
        return next(t for t in self.round(round_number)["tables"] if t["table"] == number)

    def put_result(self, round_number, table, winner, by=ORGANISER, key=None, **body):
        path = f"/rounds/{round_number}/tables/{table}/result"
        return self.request("PUT", path, by, key, json={"winner": winner, **body})

    def result(self, round_number, table, winner, by=ORGANISER, **body):
        return succeeded(self.put_result(round_number, table, winner, by, **body))

    def play_round(self, pairings=None, winner=lambda players: players[0], **terms):
        """Pair a round, and type in a win at each table. Gives the round as it was paired."""
        paired = self.pair(pairings, **terms)
        for table in paired["tables"]:
            if table["players"][1]:
                self.result(paired["round"], table["table"], winner(table["players"]))
        return paired

    def standings(self, **query):
        """By player, best first."""
        rows = succeeded(self.get("/standings", **query))["standings"]
        return {row["player"]: row for row in rows}

    def game(self, table):
        """A table's game, with the tokens as they are now: its seats' and every holder's here."""
        size = len(table["players"]) // 2
        seats = [f"{side}{number + 1}" for side in "ab" for number in range(size)]
        holders = dict(zip(seats, table["players"], strict=True), judge=ORGANISER)
        tokens = self.tokens | {seat: self.tokens[who] for seat, who in holders.items() if who}
        return HostedGame(self.server, {"id": table["game"], "tokens": tokens})
