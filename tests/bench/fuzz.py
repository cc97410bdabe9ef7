"""Send damaged actions, packs, sheets, lists and archives, and count crashes and hangs."""

import copy
import io
import json
import random
import re
import tempfile
import zipfile
from collections import Counter

import httpx

from tests.bench.figures import Figure
from tests.service.sheets.workbooks import xlsx, zipped
from tests.support.client import HostedGame
from tests.support.duel import duel
from tests.support.packs import BRIDGED, CAUSEWAY, MARSH
from tests.support.process import ServerProcess
from tests.support.tournament import HostedTournament

VALUES = [
    None, True, 0, -1, 1, 2, 0.5, 24, 1e-300, 1e308, 2**31, 2**63, 10**30, "", " ", "a1", "b1-1",
    "{a1}", "{", "\0", "\ud800", "é" * 300, "T/0", [], [[]], [0, 0], [None], {}, {"type": "roll"},
]  # fmt: skip
NAMES = ["a", "b", "a1-1", "b1-1", "a1-9", "close", "far", "slow", "salve", "ogre", "reaver", "x"]
WORDS = [
    b"", b"0", b"-1", b"1e999", b"nan", b"inf", b"9" * 30, b"9" * 5000, b"true", b"[]", b"{}", b'"',
    b"'", b"\0", b"\xff", b"\r", b"\n", b",", b";", b"=1+1", b"T/0", b"1979-05-27", b"{a1}",
    b"[" * 2000, b"a." * 20_000, "²".encode(), "İ".encode(), b"\\ud800", b"<", b"&#0;",
]  # fmt: skip
SIGN_UPS = [["Name", "Club", "Faction"], ["Ann Lee", "Leeds", "Marsh"], ["Bo", "York", 7]]
LISTS = [
    b'{"loadout": "reaver"}',
    b'cards = ["hatchet", "padded-jack", "salve"]\n',
    b"Card,Count\nhatchet,1\nsalve,1\n",
    b'{"profiles": ["ranger", "ogre"]}',
    b"Profile,Count,Points,Warriors\nranger,2,,\nEelers,1,75,5\n",
]


def places_in(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from places_in(value[key])


def damaged_value(value, luck):
    value = copy.deepcopy(value)
    places = list(places_in(value))
    # An action of no known type gets no further than the reader.
    weights = [1 if key in ("action", "type") else 30 for _, key in places]
    ((parent, key),) = luck.choices(places, weights)
    if (way := luck.random()) < 0.1:
        del parent[key]
    elif way < 0.6 and isinstance(parent[key], int | float):
        parent[key] = luck.choice([0, -1, parent[key] + 0.01, parent[key] * 2, 999, 1e-9])
    elif way < 0.6 and isinstance(parent[key], list):
        parent[key] *= luck.choice([2, 30])
    elif way < 0.6 and isinstance(parent[key], str):
        parent[key] = luck.choice(NAMES)
    else:
        parent[key] = luck.choice(VALUES)
    return value


def damaged_text(data, luck):
    words = re.findall(rb"\w+|\W", data) or [b""]
    spots = [n for n, word in enumerate(words) if word.isalnum() or luck.random() < 0.1] or [0]
    for _ in range(luck.choice([1, 1, 2, 4])):
        words[luck.choice(spots)] = luck.choice(luck.choice([WORDS, words]))
    return b"".join(words)


def damaged_zip(data, luck):
    if (way := luck.random()) < 0.3:
        at = luck.randrange(len(data))
        return data[:at] + (luck.randbytes(2) + data[at + 2 :] if way < 0.25 else b"")
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        parts = {name: package.read(name) for name in package.namelist()}
    name = luck.choice(list(parts))
    return zipped(parts | {name: damaged_text(parts[name], luck)})


def actions(server, luck):
    """Games move on by sound actions, and by damaged ones that were accepted."""
    while True:
        for rules in (BRIDGED, ["warband"], ["first-blood", "reported"]):
            game = HostedGame.create(server, rules)
            for _ in range(40):
                if not (seats := game.view()["waiting_for"]):
                    break
                seat = luck.choice(seats)
                body = {"action": luck.choice(game.offers(seat))["action"]}
                for path in ("/checks", "/checks", "/actions"):
                    yield game.request(
                        "POST", path, seat, content=json.dumps(damaged_value(body, luck))
                    )
                game.post("/actions", seat, body)


def packs(server, luck):
    terms = {"rules": BRIDGED, "sides": [["Ann"], ["Bo"]], "options": CAUSEWAY}
    while True:
        pack = damaged_text(MARSH.encode(), luck).decode(errors="replace")
        yield server.http.post("/v1/games", json=terms | {"packs": [pack]})


def sheets(server, luck):
    event, workbook = HostedTournament.create(server), xlsx(SIGN_UPS)
    text = "\n".join(",".join(map(str, row)) for row in SIGN_UPS).encode()
    while True:
        yield event.import_players(damaged_text(text, luck))
        yield event.import_players(damaged_zip(workbook, luck))


def lists(server, luck):
    events = [
        HostedTournament.create(server, 1, rules=r, lists=True) for r in (["warband"], BRIDGED)
    ]
    while True:
        yield luck.choice(events).put_list("p1", damaged_text(luck.choice(LISTS), luck))


def archives(server, luck):
    archive = duel(server).export()
    while True:
        yield server.http.post("/v1/imports", content=damaged_zip(archive, luck))


KINDS = [actions, packs, sheets, lists, archives]


def fuzz(server, kind, count):
    """Gives how often each status came, and what crashed. A hang is the client's timeout."""
    statuses, crashes, answers = Counter(), [], kind(server, random.Random(0))
    for number in range(count):
        try:
            answer = next(answers)
        except httpx.TransportError as error:
            return statuses, [*crashes, (number, repr(error))]
        statuses[answer.status_code] += 1
        if answer.status_code >= 500:
            crashes.append((number, server.logged(answer.headers["x-request-id"])))
    return statuses, crashes


def benchmark(smoke):
    with tempfile.TemporaryDirectory() as folder, ServerProcess(folder) as server:
        for kind in KINDS:
            statuses, crashes = fuzz(server, kind, 5 if smoke else 1000)
            what = f"Crashes and hangs in {statuses.total():,} {kind.__name__}"
            remark = f"statuses {dict(sorted(statuses.items()))} {crashes[:3] or ''}"
            yield Figure(what, len(crashes), "", under=1, remark=remark)
