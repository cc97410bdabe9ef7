"""Options and error handling that several subcommands share."""

import contextlib
import functools
import re
import sys
from collections.abc import Callable, Coroutine, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import click

if TYPE_CHECKING:
    from warband_core.rules.loading.catalogue import Catalogue
    from warband_service.hosting.host import Config

T = TypeVar("T")

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

Command = Callable[..., None]


def setting(name: str, *names: str, **details: Any) -> Callable[[Command], Command]:
    """A flag that can also be set in the environment: --key-file as WARBAND_KEY_FILE."""
    variable = f"WARBAND_{name[2:].upper().replace('-', '_')}"
    return click.option(name, *names, envvar=variable, show_envvar=True, **details)


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
plugin_option = setting(
    "--plugin",
    "plugin_files",
    type=FILE,
    multiple=True,
    help="A one-file plugin to load besides the installed ones. May be repeated.",
)
data_option = setting(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default="data",
    help="The folder that holds the database and the key.",
)
key_file_option = setting(
    "--key-file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The signing key, if it is not signing.key in the data folder.",
)
database_option = setting(
    "--database",
    metavar="URL",
    help="A postgresql:// URL, in place of the SQLite database in the data folder.",
)


class Origin(click.ParamType[str]):
    """What links start with. It has no path, since the pages are served from the root."""

    name = "url"
    _PATTERN = re.compile(r"(https?://(?:[\w.-]+|\[[0-9a-f:.]+\])(?::(\d{1,5}))?)/?", re.I)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        parts = self._PATTERN.fullmatch(value)
        if not parts or not 0 < int(parts[2] or 80) < 2**16:
            examples = "http://192.168.1.20:8000 or https://club.example"
            self.fail(f"give an address with no path, such as {examples}")
        return parts[1]


class StoreFlags(NamedTuple):
    data: Path
    database: str | None
    key_file: Path | None

    def config(self, plugin_files: Sequence[Path] = ()) -> "Config":
        from warband_service.hosting.host import Config

        catalogue = load_catalogue(plugin_files)
        return Config(self.data, catalogue, self.key_file, database=self.database)


def store_options(command: Command) -> Command:
    """Adds --data, --database and --key-file, which reach the command together as `store`."""

    @functools.wraps(command)
    def with_store(data: Path, database: str | None, key_file: Path | None, **more: Any) -> None:
        command(store=StoreFlags(data, database, key_file), **more)

    return data_option(database_option(key_file_option(with_store)))


class Unusable(click.ClickException):
    exit_code = 2


@contextlib.contextmanager
def plain_errors() -> Iterator[None]:
    """Bad input gets its message, never a traceback."""
    from warband_core.errors import WarbandError

    try:
        yield
    except BrokenPipeError:
        raise  # click ends quietly, as `warband replay … | head` expects.
    except (WarbandError, OSError) as error:
        raise Unusable(printable(str(error))) from None


def printable(text: str) -> str:
    """An archive is a stranger's file, and must not drive the terminal."""
    return "".join(c if c.isprintable() or c in "\n\u200d" else "\ufffd" for c in text)


def load_catalogue(plugin_files: Sequence[Path]) -> "Catalogue":
    from warband_core.rules.loading.catalogue import Catalogue

    return Catalogue.installed(plugin_files)


def warn_of_broken(catalogue: "Catalogue") -> None:
    for broken in catalogue.broken:
        click.echo(f"Warning: {broken.origin} did not load. {broken.why}", err=True)


def warn_of_lost_keys(lost: Iterable[str]) -> None:
    for key in sorted(lost):
        click.echo(
            f"Warning: the key file lacks {printable(key)}, so the logs that it signed cannot be "
            "played on. If you still have that key, name its file with --key-file.",
            err=True,
        )


def print_json(value: object) -> None:
    import msgspec

    click.echo(msgspec.json.format(msgspec.json.encode(value)))


def run(work: Coroutine[Any, Any, T]) -> T:
    # Windows's own loop stops listening after one aborted connection (cpython 93821).
    if sys.platform == "win32":
        import winloop as libuv
    else:
        import uvloop as libuv
    return libuv.run(work)
