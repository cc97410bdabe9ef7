"""Prometheus metrics. No label holds an id, a name or anything else that a caller chose."""

from collections.abc import Iterator

from prometheus_client import CollectorRegistry, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

from warband_service.hosting.host import Host

MEDIA_TYPE = "text/plain; version=0.0.4"

_METHODS = ("GET", "HEAD", "POST", "PUT", "DELETE", "MESSAGE")
_SECONDS = Histogram(
    "warband_request_seconds",
    "Time until an answer began, by route and status.",
    ("method", "route", "status"),
    buckets=(0.005, 0.025, 0.1, 0.5, 2.5),
    registry=None,
)
_series: dict[tuple[str, str, int], Histogram] = {}


def count_request(method: str, route: str | None, status: int, seconds: float) -> None:
    key = (method if method in _METHODS else "other", route or "none", status)
    if key not in _series:
        _series[key] = _SECONDS.labels(*key)
    _series[key].observe(seconds)


class _HostMetrics:
    def __init__(self, host: Host) -> None:
        self._host = host

    def collect(self) -> Iterator[Metric]:
        host = self._host
        yield CounterMetricFamily("warband_entries", "Entries committed.", host.writer.entries)
        yield CounterMetricFamily(
            "warband_collisions", "Writes that another node got ahead of.", host.writer.collisions
        )
        yield GaugeMetricFamily("warband_open_streams", "Open streams.", host.streams.count)
        yield GaugeMetricFamily("warband_logs_in_memory", "Logs in memory.", len(host.cache))
        if channel := host.config.channel:
            messages = CounterMetricFamily(
                "warband_notifications", "Messages for the channel.", labels=["outcome"]
            )
            messages.add_metric(["sent"], channel.sent)
            messages.add_metric(["failed"], channel.failed)
            yield messages


def metrics_of(host: Host) -> bytes:
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    registry.register(_SECONDS)
    registry.register(_HostMetrics(host))
    return generate_latest(registry)
