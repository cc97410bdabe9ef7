"""Finding and importing plugins."""

import hashlib
import importlib.util
import inspect
import re
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

import msgspec
import pluggy

from warband_core.errors import PluginFailed
from warband_core.rules.calling.type_check import misfit_field
from warband_core.rules.interface.bots import Bot
from warband_core.rules.interface.hooks import PROJECT
from warband_core.rules.interface.manifest import Manifest, all_actions
from warband_core.rules.interface.messages import Action, Event, Value, tag_of
from warband_core.rules.interface.tournaments import PairingSystem, Tiebreak

PLUGIN_NAME = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")
IN_PROGRAM = "this program"
"""The origin of a plugin that was given as an object."""
OUTSIDE_GAMES = {"bots": Bot, "pairing_systems": PairingSystem, "tiebreaks": Tiebreak}
"""The hooks that are asked once, as a plugin loads, with what each gives a list of."""


@dataclass(frozen=True, slots=True, eq=False)
class Plugin:
    """A plugin that loaded, with its manifest and where it came from."""

    manifest: Manifest
    hooks: object
    origin: str
    """The distribution or file that it came from."""
    source: str
    """SHA-256 of its Python source."""
    contributed: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    """Its bots, pairing systems and tiebreaks, by hook."""

    @property
    def name(self) -> str:
        return self.manifest.name


@dataclass(frozen=True, slots=True)
class Broken:
    """A plugin that did not load, or not all of it, and why."""

    name: str
    origin: str
    why: str
    where: str = ""
    """The file and line that raised. For its author, not for a service's callers."""
    hook: str | None = None
    """If only this hook failed: the rest of the plugin is in use, so that its games go on."""


class Catalogue:
    """The plugins at hand. One that does not load is noted, and never stops the others."""

    def __init__(self) -> None:
        self.plugins: dict[str, Plugin] = {}
        self.broken: list[Broken] = []
        self.files: list[Path] = []

    @classmethod
    def installed(cls, files: Iterable[Path] = (), objects: Iterable[object] = ()) -> "Catalogue":
        """Every entry point in the group `warband`, then single files, then modules or objects."""
        catalogue = cls()
        for point in sorted(entry_points(group=PROJECT), key=lambda point: point.name):
            origin = f"{point.dist.name} {point.dist.version}" if point.dist else point.value
            catalogue.add(point.name, origin, point.load)
        return catalogue.extended(files, objects)

    def extended(self, files: Iterable[Path] = (), objects: Iterable[object] = ()) -> "Catalogue":
        catalogue = Catalogue()
        catalogue.plugins, catalogue.broken = dict(self.plugins), list(self.broken)
        catalogue.files = [*self.files, *(files := list(files))]
        for file in files:
            catalogue.add(file.stem, str(file), lambda file=file: _import_file(file))  # type: ignore[misc]
        for hooks in objects:
            name = getattr(hooks, "__name__", type(hooks).__name__).rpartition(".")[2]
            catalogue.add(name, IN_PROGRAM, lambda hooks=hooks: hooks)  # type: ignore[misc]
        return catalogue

    def add(self, name: str, origin: str, load: Callable[[], object]) -> None:
        name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|[_ ]", "-", name).lower()
        try:
            hooks = load()
            manifest = _manifest_of(hooks, name)
            name = manifest.name
            _check_types(manifest)
            if taken := self.plugins.get(manifest.name):
                raise ValueError(f"its name '{manifest.name}' is taken by {taken.origin}")
            source = _source_hash(hooks)
        except BaseException as error:
            return self._note_broken(name, origin, error)
        contributed: dict[str, list[Any]] = {}
        for hook, kind in OUTSIDE_GAMES.items():
            try:
                for each in _answers(hooks, hook):
                    if not isinstance(each, kind) or not isinstance(each.id, str):  # type: ignore[attr-defined]
                        raise TypeError(f"it must give a list of {kind.__name__}")
                    contributed.setdefault(hook, []).append(each)
            except BaseException as error:
                self._note_broken(name, origin, error, hook)
        self.plugins[name] = Plugin(manifest, hooks, origin, source, contributed)
        return None

    def _note_broken(
        self, name: str, origin: str, error: BaseException, hook: str | None = None
    ) -> None:
        if isinstance(error, KeyboardInterrupt):
            raise error
        why = f"{type(error).__name__}: {error}"
        why = f"Its `{hook}` failed, and the rest is in use. {why}" if hook else why
        self.broken.append(Broken(name, origin, why, raised_at(error), hook))

    def get(self, name: str) -> Plugin:
        if plugin := self.plugins.get(name):
            return plugin
        for broken in self.broken:
            if broken.name == name:
                raise PluginFailed(name, f"did not load ({broken.why})", "plugin-missing")
        raise PluginFailed(name, "is not installed here", "plugin-missing")


def imported_by(plugin: Plugin, catalogue: Catalogue) -> Iterator[str]:
    """The plugins from whose packages its module imports."""
    modules = {
        f"{value.__name__ if inspect.ismodule(value) else getattr(value, '__module__', '')}."
        for value in getattr(_module_of(plugin.hooks), "__dict__", {}).values()
    }
    for other in catalogue.plugins.values():
        package = getattr(other.hooks, "__package__", None)
        if package and any(module.startswith(f"{package}.") for module in modules):
            yield other.name


def raised_at(error: BaseException, folder: Path | None = None) -> str:
    """The innermost line of somebody's own code behind an error; within `folder` if any is."""
    if isinstance(error, SyntaxError) and error.filename:
        return f"{error.filename}, line {error.lineno}: {(error.text or '').strip()}"
    ours = ("warband_core", "pluggy", *sys.stdlib_module_names)
    frames = traceback.StackSummary.extract(
        (frame, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] not in ours
    )
    within = [frame for frame in frames if folder and Path(frame.filename).is_relative_to(folder)]
    for frame in (within or frames)[-1:]:
        return f"{frame.filename}, line {frame.lineno}: {frame.line}"
    return ""


def _answers(hooks: object, hook: str) -> Iterable[object]:
    if callable(getattr(hooks, hook, None)):
        manager = pluggy.PluginManager(PROJECT)
        manager.register(hooks)
        # A function of that name without @hookimpl is the plugin's own business.
        for answer in getattr(manager.hook, hook, list)():
            yield from answer


def _import_file(file: Path) -> object:
    name = f"warband_file_plugin_{hashlib.sha256(bytes(file.resolve())).hexdigest()[:12]}"
    spec = importlib.util.spec_from_file_location(name, file)
    if spec is None or spec.loader is None:
        raise ValueError("a plugin file's name must end in .py")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    # Compiled here, since cached bytecode misses an edit made within the same second.
    exec(compile(file.read_bytes(), file, "exec"), module.__dict__)
    return module


def _manifest_of(hooks: object, fallback_name: str) -> Manifest:
    declare = getattr(hooks, "manifest", None)
    summary = (hooks.__doc__ or "").strip().partition("\n")[0]
    manifest = declare() if callable(declare) else Manifest(name=fallback_name, summary=summary)
    if not isinstance(manifest, Manifest):
        raise TypeError("its manifest() must return a Manifest")
    if not PLUGIN_NAME.fullmatch(manifest.name):
        raise ValueError(f"its name '{manifest.name}' must be lower-case words joined by hyphens")
    return manifest


def _check_types(manifest: Manifest) -> None:
    """Refuse declared types that would otherwise fail in the middle of somebody's game."""
    if wrong := misfit_field(manifest):
        raise TypeError(f"its manifest's `{wrong}` is not of the type that Manifest declares")
    for base, kinds in ((Action, all_actions(manifest)), (Event, manifest.events)):
        tagged: dict[str, type] = {}
        for kind in kinds:
            if not issubclass(kind, base) or not tag_of(kind).startswith(f"{manifest.name}."):
                raise TypeError(
                    f"{kind.__name__} must be an {base.__name__} with a tag such as "
                    f"'{manifest.name}.{kind.__name__.lower()}'"
                )
            if (first := tagged.setdefault(tag_of(kind), kind)) is not kind:
                raise TypeError(f"{kind.__name__} has the tag of {first.__name__}; give it its own")
            msgspec.json.Decoder(kind)  # Raises if a field's type cannot be read from JSON.
    for role in ("state", "options", "content"):
        if (shape := getattr(manifest, role)) is None:
            continue
        if not issubclass(shape, Value):
            raise TypeError(f"its {role}, {shape.__name__}, must be a Value")
        if role != "state":
            msgspec.json.Decoder(shape)
        if role != "content" and any(each.required for each in msgspec.structs.fields(shape)):
            raise TypeError(f"each field of its {role}, {shape.__name__}, needs a default")
        if role == "state":
            shape()  # Every game begins with one.


def _module_of(hooks: object) -> object:
    return hooks if hasattr(hooks, "__file__") else sys.modules.get(type(hooks).__module__)


def _source_hash(hooks: object) -> str:
    """A hash of the package that holds the plugin's module, or else of that one file."""
    module = _module_of(hooks)
    file = Path(getattr(module, "__file__", None) or "")
    packaged = module is hooks and bool(getattr(module, "__package__", None))
    digest = hashlib.sha256()
    for path in sorted(file.parent.rglob("*.py")) if packaged else [file]:
        if path.is_file():
            digest.update(hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).digest())
    return digest.hexdigest()
