"""`python -m tests.releases.record FOLDER` keeps what this version stores, for all later ones.

Run it once for each format version. What it has written is never edited.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from tests.releases.examples import games, tournaments
from tests.support.channel import StandIn
from tests.support.client import HostedGame, HostedLog, succeeded
from tests.support.outside import ROOT
from tests.support.server import Server, warband

PLUGINS = (
    ROOT / "docs/authors/examples/gambit/gambit.py",
    ROOT / "docs/authors/examples/riposte/riposte.py",
    Path(__file__).parent / "examples/ward.py",
)


def plugin_flags(folder):
    return [part for file in sorted(folder.glob("plugins/*.py")) for part in ("--plugin", file)]


def play(folder, scratch, channel):
    """Gives the server, still running, and its logs by name."""
    shutil.copytree(folder / "plugins", scratch / "plugins")
    with (scratch / "plugins/ward.py").open("a") as earlier_code:
        earlier_code.write("# As it was in the morning.\n")
    with Server(scratch / "morning", *plugin_flags(scratch), "--notify", channel) as morning:
        event, cards = tournaments.sign_ups(morning), games.cards(morning)
    server = Server(scratch / "afternoon", *plugin_flags(folder), "--notify", channel)
    assert warband("backup", scratch / "noon.zip", "--data", morning.data).returncode == 0
    assert warband("restore", scratch / "noon.zip", "--data", server.data).returncode == 0
    event.server = cards.server = server.start()
    cards.play()
    logs = {"swiss": tournaments.swiss(event), "cards-restored": cards}
    logs |= games.games(server) | tournaments.tournaments(server)
    imported = succeeded(server.http.post("/v1/imports", content=logs["painting"].export()))
    return server, logs | {"imported": HostedLog(server, "tournaments", imported)}


def keep(log, name, folder):
    """Its archive and receipt, and what it shows."""
    (folder / f"{name}.warband").write_bytes(log.export())
    (folder / f"{name}.receipt").write_text(succeeded(log.get("/log"))["receipt"])
    if isinstance(log, HostedGame):
        # Not its clock, which depends on the date.
        shown = {key: log.view()[key] for key in ("seq", "waiting_for", "result", "state")}
    else:
        shown = succeeded(log.get("/standings"))
        for row in shown["standings"]:
            del row["working"]
    audit = succeeded(log.get("/audit"))
    found = {key: audit[key] for key in ("ok", "complete", "finished")}
    found["draws"] = [{"verdict": draw["verdict"]} for draw in audit["draws"]]
    return {"path": log.path, "tokens": log.tokens, "shown": shown, "audit": found}


def record(folder):
    (folder / "plugins").mkdir(parents=True)
    for file in (*PLUGINS, PLUGINS[0].with_name("rules.md")):
        shutil.copyfile(file, folder / "plugins" / file.name)
    with tempfile.TemporaryDirectory() as scratch, StandIn() as channel:
        server, logs = play(folder, Path(scratch), channel.address)
        kept = {name.replace("_", "-"): log for name, log in logs.items()}
        kept = {name: keep(log, name, folder) for name, log in kept.items()}
        server.stop()
        assert warband("backup", folder / "backup.zip", "--data", server.data).returncode == 0
        for name in ("warband.sqlite3", "signing.key"):
            shutil.copyfile(server.data / name, folder / name)
    last = kept["hosted-unfinished"]
    last["retry"] = {"key": tournaments.KEY, "body": tournaments.PENALTY}
    last["retry"]["seq"] = last["shown"]["seq"]
    lines = (f"{json.dumps(name)}: {json.dumps(each)}" for name, each in kept.items())
    (folder / "logs.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    record(Path(sys.argv[1]).resolve())
