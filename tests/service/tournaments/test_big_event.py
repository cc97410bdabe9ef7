"""A whole day, with everything that can go wrong in one."""

import json

from tests.service.cli.archives import printed, run
from tests.support.client import refused, succeeded
from tests.support.forgery import Forgery, host_key
from tests.support.server import Server, warband
from tests.support.tournament import HostedTournament

SHORT_GAME = {"first-blood": {"terrain": [], "table": 24}}
PROFILES = ["mender", "ogre", "riders"]


def hand_in(event, player):
    army = {"profiles": [PROFILES[int(player[1:]) % 3]]}
    succeeded(event.put_list(player, json.dumps(army)))


def pair(event):
    return [table for table in event.pair()["tables"] if table["players"][1]]


def play(event, tables):
    for table in tables:
        event.game(table).play(seed=table["table"])


def concede(event, tables):
    for table in tables:
        event.game(table).act("b1" if table["table"] % 3 else "a1", {"type": "concede"})


def run_the_day(server):
    """Gives the event, and the receipts that a player kept before the service was killed."""
    event = HostedTournament.create(
        server, rules=["first-blood", "warband"], options=SHORT_GAME, rounds=5, lists=True
    )
    succeeded(event.import_players("\n".join(["Name", *(f"Entrant {n}" for n in range(1, 34))])))
    judge = event.appoint("Jo")
    for player in event.players():
        hand_in(event, player)

    first = pair(event)
    assert len(first) == 16
    play(event, first)

    # Round 2: a late entry takes the bye's seat, and somebody does not turn up.
    second = pair(event)
    late = event.enter("Latecomer")
    hand_in(event, late)
    event.do("/rounds/2/tables/17/seat", player=late)
    present, absent = second[0]["players"]
    event.result(2, second[0]["table"], present, judge, forfeit=True, reason="No-show")
    event.do(f"/players/{absent}/drop")
    concede(event, [*second[1:], event.table(2, 17)])

    # Round 3: a dispute, a rewind of the finished game, a penalty, and the plug is pulled.
    third = pair(event)
    table, game = third[0], event.game(third[0])
    concede(event, third[:8])
    slipped = table["players"][1 if table["table"] % 3 else 0]
    event.do(f"/rounds/3/tables/{table['table']}/disputes", slipped, reason="My thumb slipped")
    succeeded(game.post("/undo", judge, {"reason": "Conceded by mistake"}))
    assert event.table(3, table["table"])["result"] is None
    event.do("/penalties", judge, player=third[1]["players"][0], points=1, reason="Slow play")
    game.play(until=lambda view: view["stage"] == "combat")
    before = event.standings()
    receipts = [event.view()["receipt"], succeeded(game.get("/log"))["receipt"]]
    server.kill_and_restart()
    assert event.standings() == before
    game.play()
    concede(event, third[8:])
    assert "an open dispute" in refused(event.post("/rounds", "organiser"), 409)["detail"]
    event.do(f"/rounds/3/tables/{table['table']}/disputes/close", judge, reason="Played on")

    # Round 4: round 1 is amended, which moves points and no pairing.
    leaver = third[-1]["players"][0]
    event.do(f"/players/{leaver}/drop", leaver)
    fourth = pair(event)
    won = next(t for t in event.round(1)["tables"] if t["result"] and t["result"]["winner"])
    (loser,) = set(won["players"]) - {won["result"]["winner"]}
    points = event.standings()[loser]["points"]
    event.result(1, won["table"], loser, vp={loser: 4}, reason="An illegal list")
    assert event.standings()[loser]["points"] == points + 3
    assert [t["players"] for t in event.round(4)["tables"]] == [t["players"] for t in fourth]
    concede(event, fourth)
    concede(event, pair(event))

    assert len(event.do("/cut", size=8)["players"]) == 8
    concede(event, pair(event))
    concede(event, pair(event))
    play(event, pair(event))
    event.do("/finish")
    return event, receipts


def test_33_players_reach_a_winner_and_only_the_whole_archive_verifies(tmp_path):
    with Server(tmp_path) as server:
        event, receipts = run_the_day(server)
        archive, standings, winner = event.export(), event.standings(), event.view()["winner"]
        one, other = event.round(1)["tables"][:2]
        final = event.table(8, 1)
    (tmp_path / "day.warband").write_bytes(archive)
    (tmp_path / "receipts").write_text("".join(receipts), encoding="utf-8")
    done = warband("verify", tmp_path / "day.warband", "--receipt", tmp_path / "receipts", "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["faults"], report["complete"]) == (0, [], True)
    assert (report["games"], report["receipts"]) == (16 + 17 + 16 + 16 + 16 + 7, 2)
    assert winner in final["players"]
    assert report["result"] == f"won by {standings[winner]['name']}"
    assert [(r["player"], r["points"]) for r in report["standings"]] == [
        (player, row["points"]) for player, row in standings.items()
    ]

    key, folder = host_key(server), f"games/{one['game']}/"
    short = Forgery(archive, key, folder)
    for forgery, table, fault in [
        (Forgery(archive, key).drop_folder(f"games/{final['game']}/"), final, "is missing"),
        (
            Forgery(archive, key).swap_folders(folder, f"games/{other['game']}/"),
            one,
            "another game",
        ),
        (short.cut(len(short.lines) - 1), one, "cut short"),
    ]:
        done = run(tmp_path, "verify", forgery.signed(), "--json")
        first = printed(done)["faults"][0]["detail"]
        assert (done.exit_code, fault in first, table["game"] in first) == (1, True, True), first
