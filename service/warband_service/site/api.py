"""Routes about the host itself."""

import asyncio
import contextlib
from typing import Any

from litestar import Controller, get
from litestar.di import NamedDependency
from msgspec import Struct

from warband_core.errors import WarbandError
from warband_core.game.setup import UndoPolicy
from warband_core.presets import installed_presets
from warband_core.rules.interface.manifest import all_actions
from warband_core.rules.interface.messages import tag_of
from warband_core.rules.loading import contributions
from warband_core.rules.loading.catalogue import Plugin
from warband_core.rules.loading.compose import STAGES
from warband_core.rules.packs.check import content_of
from warband_service.hosting.host import Config, Host
from warband_service.web import metrics
from warband_service.web.json_schema import schema_of
from warband_service.web.openapi import openapi_document
from warband_service.web.request import StrictRequest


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


class InstalledPreset(Struct, omit_defaults=True):
    """`rules`, `options` and `undo` are as `POST /v1/games` takes them."""

    id: str
    name: str
    summary: str
    rules: list[str]
    options: dict[str, dict[str, Any]]
    undo: UndoPolicy = "consent"


class InstalledRules(Struct):
    plugins: list[InstalledPlugin]
    pairing_systems: list[Named]
    cuts: list[Named]
    bots: list[Named]
    tiebreaks: list[Named]
    broken: list[str]
    """The names of plugins that did not load; the service's log says why."""
    presets: list[InstalledPreset]


class SiteApi(Controller):
    @get("/healthz")
    async def get_health(self) -> Health:
        """Whether the process answers."""
        return Health("ok")

    @get("/readyz")
    async def get_readiness(self, host: NamedDependency[Host]) -> Health:
        """Whether an entry could be committed now."""
        await host.store.probe()
        return Health("ready")

    @get("/metrics", media_type=metrics.MEDIA_TYPE)
    async def get_metrics(self, host: NamedDependency[Host]) -> bytes:
        """Counts and timings of this process, for Prometheus."""
        return metrics.metrics_of(host)

    @get("/v1/key")
    async def get_key(self, host: NamedDependency[Host]) -> Key:
        """The verifier key with which this host signs new logs."""
        return Key(host.keyring.current.verifier.text)

    @get("/v1/rules")
    async def get_rules(self, host: NamedDependency[Host]) -> InstalledRules:
        """The installed plugins, with their options, actions and content; and the presets."""
        config = host.config
        installed = config.catalogue.plugins.values()
        plugins = await asyncio.to_thread(lambda: [_described(p, config) for p in installed])
        presets = await asyncio.to_thread(installed_presets, config.catalogue, (*config.packs,))
        offered = [each.it for each in contributions.pairing_systems(config.catalogue).values()]
        return InstalledRules(
            plugins,
            [Named(system.id, system.name) for system in offered if not system.cut],
            [Named(system.id, system.name) for system in offered if system.cut],
            [Named(it.id, it.name) for _, it in contributions.bots(config.catalogue).values()],
            [Named(it.id, it.name) for _, it in contributions.tiebreaks(config.catalogue).values()],
            list(dict.fromkeys(broken.name for broken in config.catalogue.broken)),
            [
                InstalledPreset(
                    key, each.name, each.summary, [*each.rules], each.options, each.undo
                )
                for key, each in presets.usable.items()
            ],
        )

    @get("/openapi.json")
    async def get_openapi(self, request: StrictRequest) -> dict[str, Any]:
        """This document."""
        return openapi_document(request.app)


def _described(plugin: Plugin, config: Config) -> InstalledPlugin:
    manifest, content = plugin.manifest, None
    with contextlib.suppress(WarbandError):  # Starting a game with it says what is wrong.
        content = content_of(plugin, config.catalogue, config.packs)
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
