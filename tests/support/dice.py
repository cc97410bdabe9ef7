"""Dice worked out from docs/reference/log-format.md, with none of the product's code."""

import hashlib
import io
import json
import zipfile


def files_of(archive):
    with zipfile.ZipFile(io.BytesIO(archive)) as file:
        return {name: file.read(name).decode() for name in file.namelist()}


def derived(log, number, share, nonce_a, nonce_b, count):
    faces, block = [], 0
    while len(faces) < count:
        text = "\n".join(["warband dice", log, str(number), share, nonce_a, nonce_b, str(block)])
        faces += [byte % 6 + 1 for byte in hashlib.sha256(text.encode()).digest() if byte <= 251]
        block += 1
    return faces[:count]


def checked_rolls(archive):
    """Every roll of the host's in an archive, undone ones too, once each is shown to be right."""
    entries = [json.loads(line) for line in files_of(archive)["log.jsonl"].split("\n")[:-1]]
    log, commitment = entries[0]["action"]["log"], entries[0]["action"]["commitment"]
    rolls, nonces = [], {}
    for event in (event for entry in entries for event in entry["events"]):
        if event.get("type") == "roll-joined":
            nonces[event["side"]] = event["nonce"]
        elif event.get("type") == "rolled" and event["source"] == "host":
            rolls.append(event)
            share, faces = event["proof"]["share"], event["faces"]["a"] + event["faces"]["b"]
            assert hashlib.sha256(share.encode()).hexdigest() == commitment
            assert faces == derived(log, len(rolls), share, nonces["a"], nonces["b"], len(faces))
            commitment = event["proof"]["next_commitment"]
    return rolls
