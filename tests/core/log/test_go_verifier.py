"""Go's own transparency-log code reads our exports and receipts."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.client import HostedGame, succeeded
from tests.support.forgery import Forgery, host_key
from tests.support.outside import missing, shared

GOPATH = Path("/usr/share/gocode")


@pytest.fixture(scope="module")
def program(tmp_path_factory, child_processes):
    source = shared("peers/verify_checkpoint.go")
    if not shutil.which("go") or not (GOPATH / "src/golang.org/x/mod").exists():
        missing("needs Go and golang.org/x/mod (Debian: golang-go golang-golang-x-mod-dev)")
    built = tmp_path_factory.mktemp("go") / "verify_checkpoint"
    settings = {"GOCACHE": str(built.parent / "cache")} if "HOME" not in os.environ else {}
    settings |= {"GO111MODULE": "off", "GOPATH": str(GOPATH)}
    subprocess.run(["go", "build", "-o", built, source], env=os.environ | settings, check=True)
    return built


def test_go_accepts_an_export_with_its_receipts_and_rejects_tampering(program, server, tmp_path):
    game, receipts = HostedGame.create(server, sides=[["Åsa"], ["Bo"]]), []

    def keep_receipt(view):
        receipts.append(tmp_path / f"receipt-{view['seq']}")
        receipts[-1].write_bytes(succeeded(game.get("/log"))["receipt"].encode())

    seq = game.play(seed=1, until=keep_receipt)["seq"]
    key, honest = succeeded(server.http.get("/v1/key"))["key"], game.export()

    def go(archive):
        for name, data in Forgery(archive, None).files.items():
            (tmp_path / name).write_bytes(data)
        command = [program, key, "checkpoint", "log.jsonl", *receipts]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        return f"{done.returncode} {done.stdout}{done.stderr}"

    assert len(receipts) == seq
    assert go(honest).startswith(f"0 OK {key.partition('+')[0]}/{game.id} {seq + 1} ")
    changed = Forgery(honest, host_key(server)).put(3, "at", "2020-01-01T00:00:00.000Z")
    assert go(changed.unsigned()).startswith("1 FAIL: root mismatch")
    assert "receipt-3: rewritten" in go(changed.signed())
    assert "receipt-3: truncated" in go(changed.cut(3).signed())
