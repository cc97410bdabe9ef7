"""The line on which each key of a TOML text stands, which `tomllib` does not tell."""

import re
from collections import Counter, deque

from warband_core.decoding import as_id

Path = tuple[str, ...]
Tokens = deque[tuple[str, int]]

_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|"(?:\\.|[^"\\])*"|'{3}.*?'{3,5}|'[^']*'|#[^\n]*'''
    r"""|[\[\]{}=,.\n]|[^\s\[\]{}=,.#"']+""",
    re.DOTALL,
)


def loosely(key: str) -> str:
    """`Base MM`, `base-mm` and `base_mm` are one key."""
    return as_id(key).replace("_", "-")


def key_lines(toml: str) -> dict[Path, int]:
    """The first line of every path in valid TOML. Keys are loose, and items count from 1."""
    tokens, lines = _tokens(toml), dict[Path, int]()
    table: Path = ()
    repeats = Counter[Path]()
    while tokens:
        token, line = tokens[0]
        if token == "\n":
            tokens.popleft()
        elif token == "[":
            repeated, table = tokens[1][0] == "[", ()
            keys = _keys(tokens, until="\n")
            for depth, key in enumerate(keys, 1):
                table += (key,)
                repeats[table] += repeated and depth == len(keys)
                lines.setdefault(table, line)
                if repeats[table]:
                    table += (str(repeats[table]),)
                    lines.setdefault(table, line)
        else:
            _assignment(tokens, table, lines)
    return lines


def _tokens(toml: str) -> Tokens:
    tokens, line = Tokens(), 1
    for token in _TOKEN.findall(toml + "\n"):
        if not token.startswith("#"):
            tokens.append((token, line))
        line += token.count("\n")
    return tokens


def _keys(tokens: Tokens, until: str) -> Path:
    words = iter(lambda: tokens.popleft()[0], until)
    return tuple(loosely(word.strip("\"'")) for word in words if word not in ("[", "]", "."))


def _assignment(tokens: Tokens, path: Path, lines: dict[Path, int]) -> None:
    line = tokens[0][1]
    for key in _keys(tokens, until="="):
        path += (key,)
        lines.setdefault(path, line)
    _value(tokens, path, lines)


def _value(tokens: Tokens, path: Path, lines: dict[Path, int]) -> None:
    opener, line = tokens.popleft()
    lines.setdefault(path, line)
    if opener not in ("[", "{"):
        while tokens[0][0] not in (",", "]", "}", "\n"):
            tokens.popleft()  # The rest of a number or a date.
        return
    count = 0
    while tokens[0][0] not in ("]", "}"):
        if tokens[0][0] in (",", "\n"):
            tokens.popleft()
        elif opener == "{":
            _assignment(tokens, path, lines)
        else:
            count += 1
            _value(tokens, (*path, str(count)), lines)
    tokens.popleft()
