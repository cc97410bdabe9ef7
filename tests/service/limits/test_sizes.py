"""Each limit on what is sent, at its real figure and at one more."""

import io
import json
import math
import zipfile

import pytest

from tests.service.sheets.workbooks import xlsx, zipped
from tests.support.client import HostedGame
from tests.support.duel import CONCEDE
from tests.support.tournament import HostedTournament
from warband_service.hosting import archives

MIB = 2**20
FIRST_BLOOD = ["first-blood", "reported"]


def new_game(server, **terms):
    terms = {"rules": ["warband"], "sides": [["Ann"], ["Bo"]], **terms}
    return server.http.post("/v1/games", json=terms)


def new_event(server, **terms):
    return server.http.post("/v1/tournaments", json={"name": "Open", **terms})


def terrain(server, pieces):
    return new_game(server, rules=FIRST_BLOOD, options={"first-blood": {"terrain": pieces}})


def polygon(corners):
    turns = [2 * math.pi * n / corners for n in range(corners)]
    points = [[round(24 + 4 * math.cos(t), 2), round(24 + 4 * math.sin(t), 2)] for t in turns]
    return [{"shape": "polygon", "points": points}]


def posts(count):
    places = [(4 + 8 * (n % 5), 4 + 8 * (n // 5)) for n in range(count)]
    return [{"shape": "circle", "x": x, "y": y, "radius": 0.5} for x, y in places]


def command_cards(server, count):
    game = HostedGame.create(server, FIRST_BLOOD, options={"first-blood": {"points": 100_000}})
    action = {"type": "first-blood.muster", "profiles": ["ranger"] * count}
    return game.post("/actions", "a1", {"action": action})


def sheet(server, file):
    return HostedTournament.create(server).import_players(file, check=True)


def names(count):
    return "Name\n" + "\n".join(f"Ann {n}" for n in range(count))


def padded(file, size):
    """A ZIP file that unpacks to exactly that size."""
    with zipfile.ZipFile(io.BytesIO(file)) as package:
        parts = {name: package.read(name) for name in package.namelist()}
    return zipped(parts | {"padding.txt": bytes(size - sum(map(len, parts.values())))})


def archive(server, change):
    return server.http.post("/v1/imports", content=change(HostedGame.create(server).export()))


def grown(file, size):
    """The archive, brought to that size by one more file in it."""

    def with_padding(count):
        with zipfile.ZipFile(buffer := io.BytesIO(file), "a") as package:
            package.writestr("padding", bytes(count))
        return buffer.getvalue()

    return with_padding(size - len(with_padding(0)))


def nested(server, depth):
    """The body, the list, a pack, its table and section, and a card, are six levels."""
    value = json.loads("[" * (depth - 6) + "]" * (depth - 6))
    return new_game(server, packs=[{"first-blood": {"lists": {"unused": {"profiles": value}}}}])


def concede(server, key=None, **more):
    return HostedGame.create(server).post("/actions", "a1", {"action": CONCEDE, **more}, key)


def entrant(server, **details):
    return HostedTournament.create(server).post("/players", "organiser", {"name": "Ann", **details})


def army_list(server, file):
    return HostedTournament.create(server, 1, rules=["warband"], lists=True).put_list("p1", file)


LIMITS = {
    "army list": (MIB, 413, lambda s, n: army_list(s, '{"loadout": "reaver"}'.ljust(n))),
    "JSON body": (
        MIB,
        413,
        lambda s, n: s.http.post("/v1/tournaments", content='{"name":"A"}'.ljust(n)),
    ),
    "file": (32 * MIB, 413, lambda s, n: archive(s, lambda file: grown(file, n))),
    "nesting": (32, 400, nested),
    "seat's name": (100, 400, lambda s, n: new_game(s, sides=[["é" * n], ["Bo"]])),
    "entrant's name": (100, 400, lambda s, n: entrant(s, name="é" * n)),
    "club": (100, 400, lambda s, n: entrant(s, club="é" * n)),
    "tournament's name": (200, 400, lambda s, n: new_event(s, name="é" * n)),
    "narration": (2000, 400, lambda s, n: concede(s, narration="é" * n)),
    "reason": (2000, 400, lambda s, n: entrant(s, reason="é" * n)),
    "Idempotency-Key": (255, 400, lambda s, n: concede(s, "k" * n)),
    "seats": (64, 422, lambda s, n: new_game(s, sides=[[f"A{i}" for i in range(n)], ["Bo"]])),
    "Units": (64, 422, lambda s, n: new_game(s, options={"warband": {"units_per_player": n}})),
    "Command Cards": (24, 422, command_cards),
    "corners": (64, 400, lambda s, n: terrain(s, polygon(n))),
    "pieces": (24, 400, lambda s, n: terrain(s, posts(n))),
    "packs of a game": (16, 400, lambda s, n: new_game(s, packs=['name = "Mine"'] * n)),
    "packs of a tournament": (
        16,
        400,
        lambda s, n: new_event(s, rules=["warband"], packs=[{}] * n),
    ),
    "players": (4096, 413, lambda s, n: sheet(s, names(n))),
    "rounds": (100, 400, lambda s, n: new_event(s, rounds=n)),
    "archive unpacked": (64 * MIB, 413, lambda s, n: archive(s, lambda file: padded(file, n))),
    "workbook unpacked": (
        16 * MIB,
        413,
        lambda s, n: sheet(s, padded(xlsx([["Name"], ["Ann"]]), n)),
    ),
    "tabs": (
        20,
        413,
        lambda s, n: sheet(s, xlsx([["Name"], ["Ann"]], **{f"T{i}": [] for i in range(1, n)})),
    ),
}


@pytest.mark.parametrize("name", LIMITS)
def test_the_limit_is_taken_and_one_more_is_refused_with_the_figure(server, name):
    limit, status, send = LIMITS[name]
    under, over = send(server, limit), send(server, limit + 1)
    assert under.is_success, under.text
    assert over.status_code == status, over.text
    assert str(limit // MIB or limit) in over.json()["detail"].replace(",", "")


@pytest.mark.parametrize(("rows", "code"), [(10_000, "too-many-players"), (10_001, "too-large")])
def test_a_sheet_is_read_up_to_10_000_rows(server, rows, code):
    assert sheet(server, names(rows)).json()["code"] == code


@pytest.mark.parametrize("line", ["{} = 1", "[{}]", "x = {{ y = 1, {} = 1 }}"])
@pytest.mark.parametrize("parts", [32, 33, 50_000])
def test_a_toml_key_has_up_to_32_parts(server, line, parts):
    text = "name = 'Mine'\n" + line.format(" . ".join((["a", '"b.b"', "'c'"] * parts)[:parts]))
    for answer in (new_game(server, packs=[text]), army_list(server, text)):
        assert answer.is_client_error
        assert ("nested too deeply" in answer.json()["detail"]) == (parts > 32)


@pytest.mark.parametrize(("count", "code"), [(32, "cannot-compose"), (33, "malformed")])
def test_up_to_32_plugins_are_looked_for(server, count, code):
    assert new_game(server, rules=[f"rule-{n}" for n in range(count)]).json()["code"] == code


@pytest.mark.parametrize(("column", "club"), [(256, "Leeds"), (257, None)])
def test_the_first_256_columns_are_read(server, column, club):
    gap = "," * (column - 1)
    assert sheet(server, f"Name{gap}Club\nAnn{gap}Leeds\n").json()["players"][0]["club"] == club


@pytest.mark.parametrize(("size", "refused"), [(MIB, False), (MIB + 1, True)])
def test_an_archive_on_the_audit_page_with_the_limit_lowered(inner, monkeypatch, size, refused):
    monkeypatch.setattr(archives, "MOST_CHECKED_BYTES", MIB)
    file = padded(HostedGame.create(inner).export(), size)
    answer = inner.http.post("/check", content=file, headers={"X-Warband-Page": "1"}).json()
    assert answer["code"] == "too-large" if refused else "html" in answer


def test_a_page_of_the_log_has_200_entries_and_at_most_1000(server):
    game = HostedGame.create(server)
    for _ in range(1000):
        game.post("/rulings", "judge", {"reason": "Noted."})
    pages = [game.get("/log", **asked) for asked in ({}, {"limit": 1000}, {"limit": 1001})]
    assert [len(page.json()["entries"]) for page in pages] == [200, 1000, 1000]
