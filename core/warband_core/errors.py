"""Why something was not done. Each error has a stable `code` and a `detail` for a player."""

import contextlib
from collections.abc import Iterator, Mapping
from typing import Literal

FaultCode = Literal[
    # Lines, keys, signatures and openings
    "damaged-log", "unreadable-line", "unreadable-first-line", "misnumbered-line",
    "repeated-member", "damaged-key", "key-mismatch", "untrusted-key",
    "checkpoint-for-another-log", "checkpoint-not-signed", "checkpoint-beyond-log",
    "checkpoint-mismatch", "unsigned-lines", "receipt-for-another-log", "receipt-not-signed",
    "receipt-beyond-log", "receipt-mismatch", "damaged-opening", "repeated-opening",
    "openings-out-of-order", "missing-opening", "stray-opening", "repeated-seal", "unreadable-text",
    # The form of entries
    "not-opened-by-host", "bad-seats", "bad-rules-list", "opened-twice", "misplaced-part",
    "bad-inheritance", "malformed-events", "bad-sealing", "dangling-reference",
    "too-new-for-format",
    # The rules
    "refused-action", "wrong-events", "unknown-author", "unreadable-by-rules", "plugin-failed",
    "unusable-rules", "wrong-dice", "wrong-dice-share", "wrong-draw",
    # A tournament's draws
    "wrong-pairing", "wrong-bracket", "wrong-draw-secret",
    # A tournament's games
    "missing-game", "stray-game", "receipt-for-stray-game", "swapped-game", "wrong-table",
    "wrong-terms", "wrong-muster", "unappointed-judge", "game-changed", "wrong-result",
    "wrong-result-author", "unagreed-ruling", "unrecorded-result", "called-off-in-play",
    "wrong-clock",
    # A store
    "misfiled-log",
]  # fmt: skip
"""Which check of an audit failed."""


class WarbandError(Exception):
    """A failure that the caller can be told of, by a stable `code` and a `detail` in words."""

    _words: Mapping[str, str] | None = None
    """Kept by `game/words.py`, for the placeholders in `detail`."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail

    def __reduce__(self) -> tuple[object, ...]:
        # So that it can come back from a worker process, whatever its constructor takes.
        return type(self).__new__, (type(self), *self.args), vars(self)

    def __str__(self) -> str:
        return self.detail


class Malformed(WarbandError):
    """The input cannot be read as what it should be."""


class Misfit(Malformed):
    """One field of `what` is not as it must be. `field` is its path, or empty for the whole."""

    def __init__(self, what: str, field: str, fault: str) -> None:
        subject = f"{what} is not valid: `{field}`" if field else what
        super().__init__("malformed", f"{subject} {fault}.")
        self.field = field
        self.fault = fault


class TooLarge(WarbandError):
    """The input is past a stated limit."""


class NotYours(WarbandError):
    """Somebody may do this, but not the caller."""


class NotFound(WarbandError):
    """There is no such thing."""


class WrongMoment(WarbandError):
    """The log has moved on, or has not come that far."""


class Illegal(WarbandError):
    """Well formed, but against `rule`."""

    def __init__(self, rule: str, detail: str, code: str = "illegal") -> None:
        super().__init__(code, detail)
        self.rule = rule


class PluginFailed(WarbandError):
    """A plugin is missing, too new or too old for a game, or raised."""

    def __init__(self, plugin: str, fault: str, code: str = "plugin-failed") -> None:
        super().__init__(code, f"The plugin '{plugin}' {fault}.")
        self.plugin = plugin
        self.what_it_did = fault


@contextlib.contextmanager
def blaming(plugin: str, where: str) -> Iterator[None]:
    """Run a plugin's code. Whatever it raises is its failure, `sys.exit` too, but not Ctrl+C."""
    try:
        yield
    except (PluginFailed, KeyboardInterrupt):
        raise
    except BaseException as error:
        # The exception's own words stay out: they could tell a secret.
        raise PluginFailed(plugin, f"raised {type(error).__name__} in {where}") from error


class DamagedLog(WarbandError):
    """Stored or exported bytes are not what was written.

    `fault` is the code that an audit reports it by, and `seq` the entry, where known.
    """

    def __init__(self, fault: FaultCode, detail: str, seq: int | None = None) -> None:
        super().__init__("damaged-log", detail)
        self.seq = seq
        self.fault = fault
