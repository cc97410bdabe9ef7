"""Why something was not done. Each error has a stable `code` and a `detail` for a player."""


class WarbandError(Exception):
    def __init__(self, code: str, detail: str) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail

    def __str__(self) -> str:
        return self.detail


class Malformed(WarbandError):
    """The input cannot be read as what it should be."""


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


class DamagedLog(WarbandError):
    """Stored or exported bytes are not what was written. `seq` is the entry, where known."""

    def __init__(self, detail: str, seq: int | None = None) -> None:
        super().__init__("damaged-log", detail)
        self.seq = seq
