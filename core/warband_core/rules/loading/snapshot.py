"""The plugins' bytes as they were read at start, for another process to load the very same.

Otherwise a plugin that is edited or upgraded under a running service would audit by other rules
than it referees by.
"""

import dataclasses
import pkgutil
import sys
from collections.abc import Iterator, Mapping
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.metadata import entry_points
from importlib.util import spec_from_file_location
from pathlib import Path
from typing import Any, NamedTuple

from warband_core.rules.interface.hooks import PROJECT
from warband_core.rules.loading.catalogue import Broken, Catalogue, Plugin

Modules = Mapping[str, tuple[str, bytes]]
"""The file and source of each, by name."""


class _Loaded(NamedTuple):
    name: str
    address: str
    """`module`, or `module:object`."""
    origin: str
    source: str
    packs: Any


class Snapshot(NamedTuple):
    modules: Modules
    plugins: list[_Loaded]
    broken: list[Broken]


def snapshot_of(catalogue: Catalogue) -> Snapshot:
    """Take it as soon as the plugins are loaded."""
    plugins = [
        _Loaded(each.name, _address(each), each.origin, each.source, each.manifest.packs)
        for each in catalogue.plugins.values()
    ]
    tops = {each.address.partition(":")[0].partition(".")[0] for each in plugins}
    modules = {name: (str(file), file.read_bytes()) for top in tops for name, file in _files(top)}
    return Snapshot(modules, plugins, catalogue.broken)


def catalogue_from(snapshot: Snapshot) -> Catalogue:
    """In a process that has not yet imported the plugins."""
    sys.meta_path.insert(0, _Finder(snapshot.modules))
    catalogue = Catalogue()
    catalogue.broken += snapshot.broken
    for name, address, origin, source, packs in snapshot.plugins:
        catalogue.add(name, origin, lambda address=address: pkgutil.resolve_name(address))  # type: ignore[misc]
        if plugin := catalogue.plugins.get(name):
            manifest = dataclasses.replace(plugin.manifest, packs=packs)
            catalogue.plugins[name] = dataclasses.replace(plugin, manifest=manifest, source=source)
    return catalogue


def _address(plugin: Plugin) -> str:
    name = getattr(plugin.hooks, "__name__", "")
    if sys.modules.get(name) is plugin.hooks:
        return name
    imported = [point for point in entry_points(group=PROJECT) if point.module in sys.modules]
    return next(f"{p.module}:{p.attr}" for p in imported if p.attr and p.load() is plugin.hooks)


def _files(top: str) -> Iterator[tuple[str, Path]]:
    """Every Python file of a top-level module or package, with the name that imports it."""
    module = sys.modules[top]
    if not hasattr(module, "__path__") and (module.__file__ or "").endswith(".py"):
        yield top, Path(module.__file__ or "")
    for folder in getattr(module, "__path__", ()):
        for file in Path(folder).rglob("*.py"):
            parts = file.relative_to(folder).with_suffix("").parts
            yield ".".join([top, *parts]).removesuffix(".__init__"), file


class _Finder(NamedTuple):
    modules: Modules

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self.modules:
            return None
        file, source = self.modules[name]
        return spec_from_file_location(name, file, loader=_Loader(name, file, source))


class _Loader(SourceFileLoader):
    def __init__(self, name: str, file: str, source: bytes) -> None:
        super().__init__(name, file)
        self._source = source

    def get_code(self, fullname: str) -> Any:
        return self.source_to_code(self._source, self.path)
