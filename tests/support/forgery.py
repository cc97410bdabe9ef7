"""Take an archive apart, change it, and sign it again as a dishonest host would."""

import hashlib
import io
import json
import zipfile
from random import Random

from warband_core.log.checkpoint import Checkpoint
from warband_core.log.keys import SigningKey
from warband_core.log.merkle import Tree


def host_key(server):
    return SigningKey.parse((server.data / "signing.key").read_text().split()[-1])


def local_key(seed=0):
    """The key of a `LocalGame` with that seed."""
    return SigningKey("local", Random(seed).randbytes(32))


def as_line(value):
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False).encode()


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as file:
        for name, data in files.items():
            file.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


class Forgery:
    """Change `lines` and `openings` at will. `folder` picks a game in a tournament's archive."""

    def __init__(self, archive, key, folder=""):
        with zipfile.ZipFile(io.BytesIO(archive)) as file:
            self.files = {name: file.read(name) for name in file.namelist()}
        self.key, self.folder = key, folder
        self.lines = self.files[f"{folder}log.jsonl"].splitlines()
        self.openings = self.files[f"{folder}openings.jsonl"].splitlines()
        self.checkpoint = self.files[f"{folder}checkpoint"].decode()
        self.origin = self.checkpoint.partition("\n")[0]

    def entry(self, seq):
        return json.loads(self.lines[seq])

    def find(self, kind):
        """The first entry whose action, or one of whose events, has that type."""
        for entry in map(json.loads, self.lines):
            if any(part.get("type") == kind for part in (entry["action"], *entry["events"])):
                return entry["seq"]
        raise AssertionError(f"The log has no {kind}.")

    def put(self, seq, path, value):
        """Set one value in an entry. `path` reads like `events/0/damage`."""
        holder = entry = self.entry(seq)
        *steps, last = (int(step) if step.isdigit() else step for step in path.split("/"))
        for step in steps:
            holder = holder[step]
        holder[last] = value
        self.lines[seq] = as_line(entry)
        return self

    def cut(self, size):
        """Keep the first `size` entries, and their openings."""
        del self.lines[size:]
        self.openings = [line for line in self.openings if json.loads(line)["seq"] < size]
        return self

    def add(self, by, action, events, **more):
        entry = {"seq": len(self.lines), "at": self.entry(-1)["at"], "by": by}
        self.lines.append(as_line(entry | {"action": action, "events": events} | more))
        return self

    def seal(self, seq, slot, value, to=None):
        """Add an opening, and give its seal."""
        log = self.entry(0)["action"]["log"]
        opening = {"salt": "0" * 64, "log": log, "seq": seq, "slot": slot, "to": to, "value": value}
        self.openings.append(as_line(opening))
        return {"sealed": hashlib.sha256(self.openings[-1]).hexdigest()}

    def receipt(self, size=None):
        """The host's signature over the first `size` lines, as they now are."""
        tree = Tree()
        for line in self.lines[:size]:
            tree.append(line)
        return Checkpoint(self.origin, tree.size, tree.root(tree.size)).signed_by(self.key)

    def unsigned(self):
        """The archive's bytes, with the checkpoint that it had."""
        return self._archive(self.checkpoint)

    def signed(self):
        return self._archive(self.receipt())

    def _archive(self, checkpoint):
        changed = {
            "log.jsonl": b"".join(line + b"\n" for line in self.lines),
            "openings.jsonl": b"".join(line + b"\n" for line in self.openings),
            "checkpoint": checkpoint.encode(),
        }
        return zipped(self.files | {self.folder + name: data for name, data in changed.items()})

    def drop_folder(self, folder):
        self.files = {
            name: data for name, data in self.files.items() if not name.startswith(folder)
        }
        return self

    def swap_folders(self, one, other):
        for name in [name.removeprefix(one) for name in self.files if name.startswith(one)]:
            files = self.files
            files[one + name], files[other + name] = files[other + name], files[one + name]
        return self
