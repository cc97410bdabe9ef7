"""Routes about the host itself."""

import asyncio
import contextlib
from typing import Any

from msgspec import Struct

from warband_core.errors import WarbandError
from warband_core.rules.interface.manifest import all_actions
from warband_core.rules.interface.messages import tag_of
from warband_core.rules.loading import contributions
from warband_core.rules.loading.catalogue import Plugin
from warband_core.rules.loading.compose import STAGES
from warband_core.rules.packs.check import content_of
from warband_service.api import metrics
from warband_service.api.call import Call
from warband_service.api.routing import Routes
from warband_service.api.schemas import schema_of
from warband_service.hosting.host import Config

routes = Routes()


class Health(Struct):
    status: str


class Key(Struct):
    key: str


class InstalledPlugin(Struct):
    name: str
    version: int
    summary: str
    stages: list[str]
    requires: list[str]
    joins: list[str]
    default_for: str | None
    options: dict[str, Any] | None
    """A JSON Schema."""
    actions: dict[str, dict[str, Any]]
    """A JSON Schema for each type."""
    content: Any


class Named(Struct):
    id: str
    name: str


class InstalledRules(Struct):
    plugins: list[InstalledPlugin]
    pairing_systems: list[Named]
    cuts: list[Named]
    bots: list[Named]
    tiebreaks: list[Named]
    broken: list[str]
    """The names of plugins that did not load; the service's log says why."""


@routes.add("GET", "/healthz")
async def get_health(call: Call) -> Health:
    """Whether the process answers."""
    return Health("ok")


@routes.add("GET", "/readyz")
async def get_readiness(call: Call) -> Health:
    """Whether an entry could be committed now."""
    await call.host.store.probe()
    return Health("ready")


@routes.add("GET", "/metrics", gives=metrics.MEDIA_TYPE)
async def get_metrics(call: Call) -> bytes:
    """Counts and timings of this process, for Prometheus."""
    return metrics.metrics_of(call.host)


@routes.add("GET", "/v1/key")
async def get_key(call: Call) -> Key:
    """The verifier key with which this host signs new logs."""
    return Key(call.host.key.text)


@routes.add("GET", "/v1/rules")
async def get_rules(call: Call) -> InstalledRules:
    """The installed plugins, with their options, actions and content."""
    settings = call.host.settings
    installed = settings.catalogue.plugins.values()
    plugins = await asyncio.to_thread(lambda: [_described(p, settings) for p in installed])
    offered = [each.it for each in contributions.pairing_systems(settings.catalogue).values()]
    return InstalledRules(
        plugins,
        [Named(system.id, system.name) for system in offered if not system.cut],
        [Named(system.id, system.name) for system in offered if system.cut],
        [Named(it.id, it.name) for _, it in contributions.bots(settings.catalogue).values()],
        [Named(it.id, it.name) for _, it in contributions.tiebreaks(settings.catalogue).values()],
        [broken.name for broken in settings.catalogue.broken],
    )


def _described(plugin: Plugin, settings: Config) -> InstalledPlugin:
    manifest, content = plugin.manifest, None
    with contextlib.suppress(WarbandError):  # Starting a game with it says what is wrong.
        content = content_of(plugin, settings.catalogue, settings.packs)
    return InstalledPlugin(
        name=manifest.name,
        version=manifest.version,
        summary=manifest.summary,
        stages=[stage for stage in STAGES if getattr(manifest, stage)],
        requires=list(manifest.requires),
        joins=list(manifest.joins or ()),
        default_for=manifest.default_for,
        options=schema_of(manifest.options) if manifest.options else None,
        actions={tag_of(kind): schema_of(kind) for kind in all_actions(manifest)},
        content=content,
    )
