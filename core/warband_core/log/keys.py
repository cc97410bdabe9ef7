"""Ed25519 keys and notes in the C2SP signed-note format."""

import base64
import hmac
from hashlib import sha256

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from warband_core.decoding import is_printable
from warband_core.errors import Malformed

_ED25519 = b"\x01"
_PRIVATE = "PRIVATE+KEY+"


def to_base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def from_base64(text: str) -> bytes:
    """The bytes that `text` spells in canonical base64; empty if it spells none."""
    try:
        data = base64.b64decode(text, validate=True)
    except ValueError:
        return b""
    return data if to_base64(data) == text else b""


class VerifierKey:
    """A host's public key, which checks its signatures."""

    def __init__(self, name: str, public: bytes) -> None:
        self.name = name
        self.id = sha256(name.encode() + b"\n" + _ED25519 + public).digest()[:4]
        self.text = f"{name}+{self.id.hex()}+{to_base64(_ED25519 + public)}"
        self._public = Ed25519PublicKey.from_public_bytes(public)

    @classmethod
    def parse(cls, text: str) -> "VerifierKey":
        name, key_id, public = _split(text.strip(), "a verifier key")
        key = cls(name, public)
        if key.id.hex() != key_id:
            raise Malformed("bad-key", "That verifier key is mistyped: its id does not match it.")
        return key

    def open(self, note: str) -> str | None:
        """The text of a note that this key signed; None if it did not."""
        text, _, signatures = note.rpartition("\n\n")
        prefix = f"— {self.name} "
        for line in signatures.split("\n")[:-1]:
            signature = from_base64(line.removeprefix(prefix)) if line.startswith(prefix) else b""
            if signature[:4] == self.id:
                try:
                    self._public.verify(signature[4:], f"{text}\n".encode())
                except InvalidSignature:
                    return None
                return f"{text}\n"
        return None


class SigningKey:
    """A host's private key, which signs checkpoints and derives its secrets."""

    def __init__(self, name: str, seed: bytes) -> None:
        self._seed = seed
        self._private = Ed25519PrivateKey.from_private_bytes(seed)
        self.verifier = VerifierKey(name, self._private.public_key().public_bytes_raw())

    @classmethod
    def parse(cls, text: str) -> "SigningKey":
        name, key_id, seed = _split(text.strip().removeprefix(_PRIVATE), "a signing key")
        key = cls(name, seed)
        if key.verifier.id.hex() != key_id:
            raise Malformed("bad-key", "That signing key is damaged: its id does not match it.")
        return key

    def secret_text(self) -> str:
        name, key_id = self.verifier.name, self.verifier.id.hex()
        return f"{_PRIVATE}{name}+{key_id}+{to_base64(_ED25519 + self._seed)}"

    def sign(self, text: str) -> str:
        signature = self.verifier.id + self._private.sign(text.encode())
        return f"{text}\n— {self.verifier.name} {to_base64(signature)}\n"

    def derive(self, *context: object) -> bytes:
        """A secret that only this key's holder can work out, and can always work out again."""
        message = "".join(f"{len(str(part))}:{part}" for part in context)
        return hmac.digest(self._seed, message.encode(), "sha256")


def _split(text: str, what: str) -> tuple[str, str, bytes]:
    # Only the first two pluses separate: base64 has its own.
    name, key_id, encoded = [*text.split("+", 2), "", ""][:3]
    key = from_base64(encoded)
    if len(key) != 33 or key[:1] != _ED25519 or name.split() != [name] or not is_printable(name):
        raise Malformed("bad-key", f"That is not {what}, which reads name+id+base64.")
    return name, key_id, key[1:]
