"""The receipts that a browser keeps, and what they prove."""

import io
import shutil
import zipfile

import pytest
from playwright.sync_api import expect

from tests.service.cli.archives import run
from tests.service.web.seats import OWN_PAGE, at_game, press
from tests.support.client import succeeded
from tests.support.duel import CONCEDE, STEP_BACK, STRIKE, duel
from tests.support.forgery import Forgery, host_key, local_key, zipped
from tests.support.playing import one_entry
from tests.support.process import ServerProcess
from warband_core.errors import Malformed, TooLarge
from warband_core.log.evidence import read_evidence


def leave(page, path):
    """A person takes longer to leave a page than its receipts take to be saved."""
    module = "await import(new URL('evidence/receipts.js', href))"
    script = f"async ({{href}}) => ({module}).receiptsOf([''])"
    page.locator("link[rel=stylesheet]").first.evaluate(script)
    page.goto(path)


def download(page):
    with page.expect_download() as saved:
        press(page, "Download the evidence")
    return saved.value.path().read_bytes()


def upload(page, path, button, data):
    if page.url.split("/", 3)[3] != path[1:]:
        page.goto(path)
    file = {"name": "evidence.zip", "mimeType": "application/zip", "buffer": data}
    page.locator('[name="@file"]').set_input_files(file)
    press(page, button)


def test_the_evidence_has_every_receipt_and_passes_every_check(visitors, game, tmp_path):
    page, given = at_game(visitors.phone, game, "b1"), [succeeded(game.get("/log"))["receipt"]]
    for action in (STRIKE, STEP_BACK, CONCEDE):
        with one_entry(page):
            given.append(game.act("a1", action)["receipt"])
    leave(page, page.url)
    evidence = download(page)
    assert zipfile.ZipFile(io.BytesIO(evidence)).testzip() is None
    assert read_evidence(evidence).receipts == given
    assert run(tmp_path, "verify", evidence).stdout.startswith("OK: game")

    upload(page, "/check", "Check it", evidence)
    expect(page.locator(".verdict")).to_contain_text("This record holds up")
    upload(page, "/check", "Check it", b"a photograph")
    expect(page.get_by_role("alert")).to_contain_text("not a .warband file")
    expect(page.locator(".verdict")).to_have_count(0)
    upload(page, "/", "Verify and replay", evidence)
    expect(page.locator("#imported")).to_be_visible()
    expect(page.locator("#status")).to_contain_text("Victory for Bo")


def test_a_host_that_rewrites_a_game_is_exposed_by_the_browser_that_saw_it(visitors, tmp_path):
    with ServerProcess(tmp_path) as host:
        game = duel(host)
        host.sql("VACUUM INTO ?", str(tmp_path / "earlier"))
        page = at_game(visitors.phone, game, "b1")
        with one_entry(page):
            game.act("a1", STRIKE)
        leave(page, "/check")
        host.stop()
        for file in host.data.glob("warband.sqlite3*"):
            file.unlink()
        shutil.copy(tmp_path / "earlier", host.data / "warband.sqlite3")
        host.start()
        game.act("a1", STEP_BACK)
        game.act("b1", CONCEDE)

        stranger = visitors.laptop(f"{host.url}/games/{game.id}/audit")
        expect(stranger.locator("#kept")).to_contain_text("kept no receipt")
        expect(stranger.locator(".verdict")).to_contain_text("This record holds up")

        page.goto(f"/games/{game.id}")
        evidence = download(page)
        page.get_by_role("link", name="Audit").click()
        expect(page.locator(".verdict")).to_contain_text("does not hold up")
        upload(stranger, "/check", "Check it", evidence)
        expect(stranger.locator(".verdict")).to_contain_text("the log was changed")
        upload(stranger, "/", "Verify and replay", evidence)
        expect(stranger.get_by_role("alert")).to_contain_text("does not verify")
    verified = run(tmp_path, "verify", evidence)
    assert verified.exit_code == 1
    assert "Entry 5" in verified.stdout


def test_looking_at_an_imported_forgery_does_not_spoil_ones_receipts(visitors, server, game):
    page, forgery = at_game(visitors.phone, game, "a1"), Forgery(game.export(), local_key())
    forgery.origin = f"local/{game.id}"
    forgery.put(0, "action/key", local_key().verifier.text)
    forgery.files["key"] = local_key().verifier.text.encode()
    imported = server.http.post("/imports", content=forgery.signed(), headers=OWN_PAGE)
    leave(page, imported.json()["go"])
    expect(page.locator("#imported")).to_contain_text("the key of local")
    leave(page, f"/games/{game.id}/audit")
    expect(page.locator("#kept")).to_have_text(
        "Checked against the 1 receipt that this browser kept."
    )
    expect(page.locator(".verdict")).to_contain_text("This record holds up")


def test_a_damaged_game_still_has_an_audit_and_evidence(visitors, own_server, tmp_path):
    game = duel(own_server)
    page = at_game(visitors.phone, game, "a1")
    leave(page, "/check")
    own_server.sql("INSERT INTO entries VALUES (?, 5, ?)", game.id, game.lines()[4])
    own_server.sql("UPDATE logs SET size = 6 WHERE id = ?", game.id)
    assert not succeeded(game.get("/audit"))["ok"]
    with visitors.refusals(503):
        page.goto(f"/games/{game.id}")
    page.get_by_role("link", name="Audit it").click()
    expect(page.locator("#kept")).to_contain_text("Checked against the 1 receipt")
    expect(page.locator(".verdict")).to_contain_text("does not hold up")
    assert run(tmp_path, "verify", download(page)).exit_code == 1


@pytest.fixture
def files(game):
    return {
        "game.warband": game.export(),
        "key.txt": game.view()["key"].encode(),
        "receipts.txt": Forgery(game.export(), host_key(game.server)).receipt(3).encode(),
    }


def test_evidence_that_was_unpacked_saved_and_zipped_again_keeps_its_receipts(files):
    edited = {n: files[n].decode().replace("\n", "\r\n") for n in ("key.txt", "receipts.txt")}
    again = files | {name: text.encode("utf-8-sig") for name, text in edited.items()}
    folder = {f"evidence/{name}": data for name, data in again.items()}
    folder |= {f"__MACOSX/evidence/._{name}": b"\0" for name in files}
    read = read_evidence(zipped(folder))
    assert (read.key.text, read.receipts) == (
        files["key.txt"].decode(),
        [files["receipts.txt"].decode()],
    )


def test_doubtful_evidence_is_refused_rather_than_read_in_part(files):
    with pytest.raises(Malformed, match="more than one"):
        read_evidence(zipped(files | {"old/receipts.txt": b""}))
    with pytest.raises(Malformed, match="cut short"):
        read_evidence(zipped(files | {"receipts.txt": files["receipts.txt"][:-30]}))
    with pytest.raises(TooLarge):
        read_evidence(zipped(files | {"receipts.txt": b" " * 2**21}), 2**20)
