"""`python -m tests.releases.record FOLDER` keeps what this version stores, for all later ones.

Run it once for each format version. What it has written is never edited.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from tests.support.client import HostedGame, HostedLog, succeeded
from tests.support.server import Server, warband

KEY = "a-retry-key-kept-with-this-release"


def games(server):
    duel = HostedGame.create(server, sides=[["Ann", "Cy"], ["Bo"]])
    duel.play(until=lambda view: view["seq"] >= 12)
    succeeded(duel.post("/undo", "judge", {"to": 9, "reason": "A slip of the thumb"}))
    duel.play(seed=1)
    fork = HostedGame(server, succeeded(duel.post("/forks", "a1", {"at": 8})))
    reported = HostedGame.create(server, ["first-blood"])
    reported.play()
    # Left with cards face down and a roll to come, to be played on by later versions.
    unfinished = HostedGame.create(server, ["first-blood", "warband"])
    unfinished.play(until=lambda view: len(view["state"]["first-blood"]["cards"]) >= 3)
    imported = HostedGame(server, succeeded(server.http.post("/v1/imports", content=duel.export())))
    return {
        "duel": duel,
        "fork": fork,
        "reported": reported,
        "unfinished": unfinished,
        "imported": imported,
    }


def tournament(server):
    terms = {"name": "Cup", "rules": ["warband"], "lists": True}
    event = HostedLog(
        server, "tournaments", succeeded(server.http.post("/v1/tournaments", json=terms))
    )
    for name in ("Ann", "Bo", "Cy", "Di", "Ed"):
        entered = succeeded(event.post("/players", "organiser", {"name": name}))
        event.tokens[entered["player"]] = entered["token"]
    succeeded(event.request("PUT", "/players/p1/list", "p1", json={"loadout": "reaver"}))
    for table in succeeded(event.post("/rounds", "organiser"))["tables"]:
        if "game" in table:
            tokens = dict(zip(("a1", "b1"), map(event.tokens.get, table["players"]), strict=True))
            HostedGame(server, {"id": table["game"], "tokens": tokens}).play()
    penalty = {"player": "p2", "points": 1, "reason": "Late"}
    succeeded(event.post("/penalties", "organiser", penalty, key=KEY))
    succeeded(event.request("DELETE", "/players/p5/name", "organiser"))
    return event, penalty


def record(folder):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        with Server(scratch) as server:
            event, penalty = tournament(server)
            logs = games(server) | {"tournament": event}
            kept = {}
            for name, log in logs.items():
                (folder / f"{name}.warband").write_bytes(log.export())
                (folder / f"{name}.receipt").write_text(succeeded(log.get("/log"))["receipt"])
                shown = succeeded(log.get("/standings" if log is event else ""))
                kept[name] = {"path": log.path, "tokens": log.tokens, "shown": shown}
            kept["tournament"]["retry"] = {"key": KEY, "body": penalty, "seq": shown["seq"] - 1}
        assert warband("backup", folder / "backup.zip", "--data", server.data).returncode == 0
        for name in ("warband.sqlite3", "signing.key"):
            shutil.copyfile(server.data / name, folder / name)
    (folder / "logs.json").write_text(json.dumps(kept, indent=1) + "\n")


if __name__ == "__main__":
    record(Path(sys.argv[1]))
