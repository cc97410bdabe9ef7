"""The operator's channel, reached through Apprise. Its address is a secret, and stays in here."""

import logging
import re

from warband_core.errors import Malformed, WarbandError

_FORMS = "discord://WEBHOOK_ID/WEBHOOK_TOKEN, ntfys://HOST/TOPIC or jsons://HOST/PATH"


class NotSent(WarbandError):
    """The channel did not take a message. Its words never hold any of the address."""

    def __init__(self, why: str) -> None:
        super().__init__("not-sent", why)


class Channel:
    """Making one checks the address, and sends nothing."""

    def __init__(self, address: str) -> None:
        import apprise  # Only now: with its services, it takes about a second.

        for library in ("apprise", "urllib3"):  # Their warnings quote addresses.
            logging.getLogger(library).propagate = False
        # With a timeout or in async mode, Apprise sends from threads that Python waits for at exit.
        # A redirect would hand the address's headers to another host.
        asset = apprise.AppriseAsset(
            app_id="Warband", async_mode=False, service_timeout=0, http_redirects=False
        )
        self._apprise = apprise.Apprise(asset=asset)
        self.sent = self.failed = 0
        try:
            is_read = self._apprise.add(address.strip())
        except ValueError:
            is_read = False
        if not is_read:
            raise Malformed("bad-channel", f"--notify (WARBAND_NOTIFY) {_mistake_in(address)}")

    def send(self, title: str, body: str) -> None:
        """Blocks until the channel answers, or has been silent for a few seconds."""
        with self._apprise.notify(body, title, body_format="text") as result:
            if result:
                self.sent += 1
                return
            self.failed += 1
            raise NotSent(_cause_in(" ".join(entry.message for entry in result.logs())))


def _mistake_in(address: str) -> str:
    from apprise.manager_plugins import NotificationManager

    scheme, has_scheme, _ = address.strip().lower().partition("://")
    if not has_scheme:
        return f"is no address. Give one of Apprise's, such as {_FORMS}."
    if scheme in ("http", "https"):
        return (
            "is a web address, but no webhook that Apprise knows. Copy the webhook's whole "
            "address; or, to have JSON posted there, write jsons:// in place of https://."
        )
    services = NotificationManager()  # type: ignore[no-untyped-call]
    if scheme not in services:
        return f"names no service that Apprise knows. Check its start against {_FORMS}."
    service = services[scheme]
    if not service.enabled:
        return f"is for {service.service_name}, which needs more: see {service.setup_url}"
    return (
        f"is for {service.service_name}, but a part is missing or mistyped. Copy it again, in "
        f"quotes; its form is shown at {service.setup_url}"
    )


def _cause_in(warnings: str) -> str:
    """Only the status is taken from Apprise's words, since they can quote the address."""
    if status := re.search(r"error=([1-5]\d\d)\b", warnings):
        fix = {
            "3": "give the address that it redirects to",
            "4": "check that the address is whole, and that its webhook or token still exists",
        }.get(status[1][0] if status[1] != "429" else "", "try again later")
        return f"The channel answered {status[1]}: {fix}."
    return "The channel refused, or did not answer: check the address and this machine's network."
