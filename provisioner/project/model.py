"""What `provision.yaml` says."""

from __future__ import annotations

from dataclasses import dataclass, field

from provisioner.host.model import Host
from provisioner.project.settings import ImageSettings as ImageSettings
from provisioner.project.settings import RunDefaults as RunDefaults
from provisioner.resolve.request import Request


@dataclass(frozen=True, kw_only=True)
class Manifest:
    request: Request
    hosts: tuple[Host, ...] = ()  # none means whichever machine runs `provision lock`
    name: str | None = None
    imports: tuple[str, ...] = ()  # further modules that `verify` imports
    skip_imports: tuple[str, ...] = ()  # named packages that `verify` does not import
    run: RunDefaults = field(default_factory=RunDefaults)
    image: ImageSettings = field(default_factory=ImageSettings)
