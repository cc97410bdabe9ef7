import json

import pytest

from tests.support.outside import shared
from warband_core import Malformed
from warband_core.log.checkpoint import Checkpoint, open_checkpoint
from warband_core.log.keys import SigningKey, VerifierKey, to_base64
from warband_core.log.receipts import receipts_in

KEY = SigningKey("hall", bytes(32))
CHECKPOINT = Checkpoint("hall/g1", 7, b"\xff\xef\xbe\xfb" * 8)
ONE, TWO = CHECKPOINT.signed_by(KEY), CHECKPOINT._replace(size=9).signed_by(KEY)
ANSWER = json.dumps({"seq": 6, "receipt": ONE}, ensure_ascii=False)


def test_the_signed_note_vectors():
    vectors = json.loads(shared("data/audit/signed_note.json").read_bytes())
    assert len(vectors) == 2
    for vector in vectors:
        key, note = VerifierKey.parse(vector["vkey"]), vector["note"]
        assert key.text == vector["vkey"]
        assert key.open(note) == note.partition("\n\n")[0] + "\n"
        assert key.open(note.replace("is", "was", 1)) is None


def test_a_receipt_opens_only_with_its_own_key_and_unchanged():
    assert open_checkpoint(ONE, KEY.verifier) == CHECKPOINT
    assert open_checkpoint(ONE, SigningKey("hall", b"x" * 32).verifier) is None
    for at in range(len(ONE)):
        assert open_checkpoint(ONE[:at] + "#" + ONE[at + 1 :], KEY.verifier) is None


def test_keys_with_a_plus_in_their_base64_are_read_back():
    keys = [SigningKey("hall", bytes([number]) * 32) for number in range(20)]
    assert any(key.verifier.text.count("+") > 2 for key in keys)
    for key in keys:
        assert VerifierKey.parse(key.verifier.text).open(key.sign("Hello\n")) == "Hello\n"
        assert SigningKey.parse(key.secret_text()).verifier.text == key.verifier.text


SAVED = {
    "as given": ONE.encode(),
    "without its last newline": ONE.strip().encode(),
    "by Notepad": ONE.replace("\n", "\r\n").encode("utf-16"),
    "in cp1252": ONE.encode("cp1252"),
    "by an unquoted echo": " ".join(ONE.split()).encode(),
    "with a garbled dash": ONE.encode().decode("cp437").encode(),
    "with the dash retyped": ONE.replace("—", "--").encode(),
    "quoted in a mail": f"Ann's receipt:\n> {ONE.replace(chr(10), chr(10) + '> ')}".encode(),
    "as the answer": ANSWER.encode(),
    "by curl -i": f'HTTP/1.1 201 Created\r\netag: "x"\r\n\r\n{ANSWER}'.encode(),
    "from the stream": f"id: 6\ndata: {ANSWER}\n\n".encode(),
    "by jq": json.dumps(ONE).encode(),
    "with more escapes": ANSWER.replace("/", "\\/").replace("+", "\\u002B").encode(),
    "beside a parent's checkpoint": json.dumps({"checkpoint": TWO, "receipt": ONE}).encode(),
    "beside a player's words": json.dumps({"narration": TWO, "receipt": ONE}).encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_receipt_is_found_however_it_was_saved(how):
    assert receipts_in(SAVED[how], "file") == [ONE]


@pytest.mark.parametrize(
    "text", [ONE + TWO + ONE, ONE.strip() + TWO, json.dumps([ONE, TWO]), f"{ANSWER}\n{TWO}"]
)
def test_every_receipt_in_a_file_is_found_once(text):
    assert receipts_in(text.encode(), "file") == [ONE, TWO]


@pytest.mark.parametrize("text", [ONE + TWO[:-20], TWO[20:] + ONE, ANSWER[:-20]])
def test_a_broken_receipt_is_never_passed_over(text):
    with pytest.raises(Malformed, match="kept holds a receipt that is cut short"):
        receipts_in(text.encode(), "kept")


@pytest.mark.parametrize("data", [b"", b'{"seq": 3}', bytes(range(256)), b'"\\ud800"'])
def test_a_file_without_a_receipt_is_refused(data):
    with pytest.raises(Malformed, match="kept holds no receipt"):
        receipts_in(data, "kept")


def signature_line(name, length):
    return f"— {name} {to_base64(bytes(range(length)))}\n"


@pytest.mark.parametrize("name", ["witness.example/w1", "hall"])
@pytest.mark.parametrize("length", [8, 32, 68, 76, 255])
@pytest.mark.parametrize("first", [True, False])
def test_a_signature_by_an_unknown_key_is_ignored(name, length, first):
    other = signature_line(name, length)
    signed = ONE.replace("—", f"{other}—") if first else ONE + other
    for text in (signed + TWO, json.dumps([{"receipt": signed}, {"receipt": TWO}])):
        opened = [open_checkpoint(r, KEY.verifier) for r in receipts_in(text.encode(), "file")]
        assert opened == [CHECKPOINT, CHECKPOINT._replace(size=9)]


@pytest.mark.parametrize(
    "text",
    [
        ONE.replace("—", f"{signature_line('witness', 68)}—")[:-20],
        ONE + TWO.partition("\n\n")[2],
        ONE + TWO.partition("\n")[2],
    ],
)
def test_another_signature_does_not_hide_a_broken_receipt(text):
    with pytest.raises(Malformed) as refusal:
        receipts_in(text.encode(), "kept")
    assert refusal.value.code == "not-a-receipt"
