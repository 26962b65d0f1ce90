"""The public Python API. Whatever is not listed here may change in any release; see docs/api.md."""

from provisioner.errors import (
    BadInput,
    NoCompatibleStack,
    OperationFailed,
    ProvisionError,
    VerificationFailed,
)
from provisioner.findings import Finding
from provisioner.host.described import described_host
from provisioner.host.detect import detect_host
from provisioner.host.model import Gpu, Host
from provisioner.host.read import read_hosts
from provisioner.matrix.tables import Matrix
from provisioner.progress import Progress
from provisioner.project.folder import Project
from provisioner.project.model import Manifest
from provisioner.registry.index_address import Index
from provisioner.resolve.request import Request, Spec
from provisioner.resolve.resolver import resolve
from provisioner.steps.locking import lock_project
from provisioner.steps.sync import SyncOptions, sync_project
from provisioner.steps.verify import verify_project
from provisioner.versions import Dotted

__all__ = [
    "BadInput",
    "Dotted",
    "Finding",
    "Gpu",
    "Host",
    "Index",
    "Manifest",
    "Matrix",
    "NoCompatibleStack",
    "OperationFailed",
    "Progress",
    "Project",
    "ProvisionError",
    "Request",
    "Spec",
    "SyncOptions",
    "VerificationFailed",
    "described_host",
    "detect_host",
    "lock_project",
    "read_hosts",
    "resolve",
    "sync_project",
    "verify_project",
]
