"""How rattler reaches the conda channels: their addresses, mirrors, credentials and proxies."""

from __future__ import annotations

import base64
import os
import threading
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

import rattler
from rattler import exceptions
from rattler.networking import middleware

from provisioner.model.addresses import login_of, masked, with_login, without_credentials
from provisioner.model.errors import BadInput
from provisioner.registry.settings import Registries

_LENDING_VARIABLES = threading.Lock()


class ChannelAccess:
    def __init__(self, registries: Registries, channels: Sequence[str]) -> None:
        self._registries = registries
        self.addresses = [self._address(channel) for channel in channels]
        self.public_channels = tuple(map(self._public, self.addresses))

    def client(self, relayed: dict[str, list[str]] | None) -> rattler.Client:
        """Make a client. `relayed` gives the relay's address for each server that it stands before."""
        relay = [middleware.MirrorMiddleware(relayed)] if relayed is not None else []
        return _client_with([*self._middleware(), *relay], self._registries, is_relayed=bool(relay))

    def real_address(self, url: str) -> str:
        """Return a locked file's address with the secrets of its channel put back."""
        hidden = self._hidden().items()
        return next((real + url[len(public) :] for public, real in hidden if url.startswith(public)), url)

    def _public(self, address: str) -> str:
        """Return a channel's address as a lock may hold it, with the secrets of the settings masked."""
        public = without_credentials(address)
        return masked(public, self._registries.secrets) if public.startswith("http") else public

    def _known_addresses(self) -> list[str]:
        settings = self._registries
        mirrors = (settings.channel_alias, *settings.channel_mirrors.values())
        return [*self.addresses, *settings.addresses, *filter(None, mirrors)]

    def _hidden(self) -> dict[str, str]:
        """Return the real address behind each public one that lacks a secret of its path."""
        real = (f"{with_login(url, None).partition('?')[0].rstrip('/')}/" for url in self._known_addresses())
        return {self._public(url): url for url in real if self._public(url) != url}

    def with_channel_address(self, spec: str) -> str:
        """Spell out the channel of `name::package`, for which rattler would ignore the user's mirrors."""
        channel, _, package = spec.rpartition("::")
        name, _, subdir = channel.partition("/") if "://" not in channel else (channel, "", "")
        return (
            f"{self._public(self._address(name))}{'/' * bool(subdir)}{subdir}::{package}" if channel else spec
        )

    def _address(self, channel: str) -> str:
        settings = self._registries
        if channel in settings.channel_mirrors:
            return settings.channel_mirrors[channel].rstrip("/")
        if settings.channel_alias and "://" not in channel and not channel.startswith(("/", ".")):
            return f"{settings.channel_alias.rstrip('/')}/{channel}"
        try:
            address = rattler.Channel(channel).base_url
        except exceptions.InvalidChannelError as error:
            message = f"{without_credentials(channel)!r} is not a channel"
            raise BadInput("bad-usage", message, "give a name or a URL") from error
        return (channel if "://" in channel else address).rstrip("/")

    def _middleware(self) -> list[Any]:
        """Return what adds credentials to a request as it leaves, so that no record or message holds them."""
        logins = [
            (urlsplit(form), login)
            for url in self._known_addresses()
            if (login := login_of(url))
            for form in (self._public(url), url)
        ]
        tokens = {public: [real] for public, real in self._hidden().items()}

        def sign(host: str, path: str) -> dict[str, str] | None:
            for address, login in logins:
                if address.hostname == host and path.startswith(f"{address.path.rstrip('/')}/"):
                    return {"Authorization": f"Basic {base64.b64encode(':'.join(login).encode()).decode()}"}
            return None

        return [
            *([_no_network()] if self._registries.offline else []),
            *([middleware.MirrorMiddleware(tokens)] if tokens else []),
            *([middleware.AddHeadersMiddleware(sign)] if logins else []),
            middleware.AuthenticationMiddleware(),
        ]


def _client_with(middlewares: list[Any], registries: Registries, *, is_relayed: bool) -> rattler.Client:
    """Make a client with the user's proxies and certificates, and leave the environment as it was.

    rattler reads both from the environment as it makes a client. Its `Config` can name neither a CA bundle
    nor our middleware.
    """
    with _LENDING_VARIABLES:
        lent = registries.network_variables()
        if is_relayed:
            direct = ",".join(
                filter(None, ("127.0.0.1", os.environ.get("NO_PROXY") or os.environ.get("no_proxy")))
            )
            lent |= dict.fromkeys(("NO_PROXY", "no_proxy"), direct)
        before = {name: os.environ[name] for name in lent if name in os.environ}
        try:
            os.environ.update(lent)
            return rattler.Client(middlewares)
        finally:
            for name in lent.keys() - before.keys():
                os.environ.pop(name, None)
            os.environ.update(before)


def _no_network() -> middleware.AddHeadersMiddleware:
    """Stop each request before it leaves, since rattler's installer has no offline mode."""

    def refuse(host: str, path: str) -> None:
        raise ConnectionError(f"{path.rpartition('/')[2]} was not found in the cache")

    return middleware.AddHeadersMiddleware(refuse)
