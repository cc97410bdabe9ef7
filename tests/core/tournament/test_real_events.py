import json

import pytest

from tests.support.local_tournament import LocalTournament, pairs
from tests.support.outside import shared

X_WING = {
    "tiebreaks": ["vp-difference", "sos-sum"],
    "scoring": {
        "bye": 5,
        "bye_vp": 50,
        "margins": [{"from": 1, "points": [3, 0]}, {"from": 12, "points": [5, 0]}],
    },
}


def enter_round(event, ids, matches):
    paired = event.pair([(ids[m["player1"]], ids.get(m.get("player2"))) for m in matches])
    for table, match in zip(paired.tables, matches, strict=True):
        if match["result"] != "bye":
            vp = {ids[match[side]]: match[f"{side}points"] for side in ("player1", "player2")}
            event.result(paired.number, table, max(vp, key=vp.get), vp=vp)


@pytest.mark.parametrize("name", ["xwing-2015-dragons-hoard", "xwing-2015-qc-donjon"])
def test_a_real_event_gives_its_published_standings(name):
    real = json.loads(shared(f"data/tournaments/{name}.json").read_text())
    published = {player["name"]: player for player in real["players"]}
    swiss = [each for each in real["rounds"] if each["round-type"] == "swiss"]
    event = LocalTournament(**X_WING)
    ids = {name: event.enter(name) for name in reversed(published)}
    for each in swiss:
        enter_round(event, ids, each["matches"])

    rows = {event.tournament.name_of(player): row for player, row in event.standings().items()}
    ours = [
        (row.entrant.points, margin.value + 100 * len(swiss), sos.value)
        for row in rows.values()
        for margin, sos in [row.tiebreaks.values()]
    ]
    theirs = {name: (p["score"], p["mov"], p["sos"]) for name, p in published.items()}
    assert ours == [theirs[name] for name in rows]
    in_order = sorted(published, key=lambda name: published[name]["rank"]["swiss"])
    assert ours == [theirs[name] for name in in_order]
    # Only players who are level on everything are left to the draw, as they were on the day.
    drawn = {name for name, row in rows.items() if row.decided_by == "draw"}
    assert drawn == ({"P06", "P07"} if "donjon" in name else set())

    event.cut(4)
    semifinals = real["rounds"][len(swiss)]["matches"]
    played = [(ids[match["player1"]], ids[match["player2"]]) for match in semifinals]
    assert pairs(event.pair()) == played
    assert event.audit().ok
