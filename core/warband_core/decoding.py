"""The one place where bytes from outside become values."""

import functools
import math
import re
import unicodedata
from collections.abc import Callable
from typing import Any, TypeVar

import msgspec

from warband_core.errors import Malformed, Misfit
from warband_core.misfits import explain_misfit

T = TypeVar("T")

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
LONGEST_TEXT = 2000
_EMAIL_ADDRESS = re.compile(r"[^\s@][@＠][\w-]+\.\w")
# An audit repeats these two, so they are spelt out: each Python has Unicode tables of its own.
_UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\xa0\xad\u061c\u1680\u180e\u2000-\u200f\u2028-\u202f\u205f-\u206f\u3000"
    r"\ud800-\uf8ff\ufeff\ufffe\uffff]"
)
_CASE_AS_IN_UNICODE_14 = re.compile(
    r"[\x00-\u1c88\u1c90-\ua7ca\ua7d0\ua7d1\ua7d6-\ua7d9\ua7f2-\uab6b\uab70-\U00010cff"
    r"\U000118a0-\U000118df\U00016e40-\U00016e7f\U0001e900-\U0001e94b]+"
)

encode = msgspec.json.Encoder(order="deterministic").encode
_decoder: Callable[[Any], msgspec.json.Decoder[Any]] = functools.cache(msgspec.json.Decoder)


def decode(data: bytes | msgspec.Raw, kind: type[T], what: str) -> T:
    """Read JSON strictly as `kind`. `what` names it in the error, as in "The action"."""
    try:
        value: T = _decoder(kind).decode(data)
    except msgspec.ValidationError as error:
        raise Misfit(what, *explain_misfit(error, bytes(data), _decoder(kind))) from error
    except msgspec.DecodeError as error:
        raise Malformed("malformed", f"{what} is not valid JSON in UTF-8: {error}.") from None
    except RecursionError:
        raise Malformed("malformed", f"{what} is nested too deeply.") from None
    except (KeyboardInterrupt, MemoryError):
        raise
    except BaseException as error:  # From the `__post_init__` of a plugin's type.
        detail = f"{what} cannot be read: its plugin raised {type(error).__name__}."
        raise Malformed("malformed", detail) from error
    return value


def convert(value: object, kind: type[T], what: str) -> T:
    """Read already parsed data as `kind`, by way of JSON, so that it is what a log would hold."""
    try:
        data = encode(value)
    except (TypeError, ValueError, RecursionError) as error:
        raise Malformed("malformed", f"{what} cannot be written as JSON: {error}.") from None
    return decode(data, kind, what)


def text_of(data: bytes) -> str:
    """The text of a file however an editor saved it: UTF-8, UTF-16 or cp1252, BOM or CRLF."""
    from charset_normalizer import from_bytes  # Slow to import, and most commands read no text.

    fits = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    # Not `best()`, which takes the UTF-8 of a lone ½ for cp1252's Â½.
    first = min(fits, key=lambda fit: _ENCODINGS.index(fit.encoding), default=None)
    text = data.decode("cp1252", errors="replace") if first is None else str(first)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def one_line(text: str, what: str, longest: int) -> str:
    """Tidy what somebody typed into one printable line, or say what is wrong with it."""
    return _checked(" ".join(unicodedata.normalize("NFC", text).split()), what, longest)


def _checked(text: str, what: str, longest: int) -> str:
    if not text:
        raise Malformed("malformed", f"{what} is empty.")
    if len(text) > longest:
        raise Malformed("too-long", f"{what} has {len(text)} characters; the limit is {longest}.")
    if any(unicodedata.category(each) in ("Cc", "Cs") for each in text if each != "\n"):
        raise Malformed("malformed", f"{what} holds a control character; remove it.")
    return text


def free_text(text: str | None, field: str) -> str | None:
    """A reason as it is kept. A blank one is none at all."""
    return one_line(text, f"`{field}`", LONGEST_TEXT) if text and text.strip() else None


def prose(text: str | None, field: str) -> str | None:
    """A piece of story as it is kept: as `free_text`, but with its line breaks."""
    if not (text and text.strip()):
        return None
    lines = (" ".join(line.split()) for line in text.strip().splitlines())
    return _checked(unicodedata.normalize("NFC", "\n".join(lines)), f"`{field}`", LONGEST_TEXT)


def holds_email_address(text: str) -> bool:
    return _EMAIL_ADDRESS.search(text) is not None


def is_printable(text: str) -> bool:
    """The same on every Python, and true wherever `str.isprintable` is on any."""
    return _UNPRINTABLE.search(text) is None


def same_json(one: object, other: object) -> bool:
    """Whether both give equal JSON values, however a library's version spells them."""
    return convert(one, object, "A value") == convert(other, object, "A value")


def as_id(name: str) -> str:
    """`Arming Sword`, `ARMING-SWORD` and `arming-sword` are one id."""
    lower = name.lower() if name.isascii() else _CASE_AS_IN_UNICODE_14.sub(_lower, name)
    return "-".join(lower.split())


def _lower(letters: re.Match[str]) -> str:
    return letters[0].lower()
