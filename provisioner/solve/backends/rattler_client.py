"""Solving and installing conda packages, through py-rattler."""

from __future__ import annotations

import asyncio
import re
import tempfile
import threading
import time
from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timezone
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import unquote

import rattler
from rattler import exceptions
from rattler.install import InstallerReporter
from rattler.package_streaming import PackageArchive

from provisioner.model.addresses import server_of, without_credentials
from provisioner.model.conda_spec import build_in
from provisioner.model.errors import BadInput, OperationFailed
from provisioner.registry.faults import PassingFault, SignInPage, UntrustedCertificate, with_retries
from provisioner.registry.settings import Registries
from provisioner.solve.backends.channel_access import ChannelAccess
from provisioner.solve.backends.transfer_faults import excerpt, transfer_fault
from provisioner.storage.folders import delete, draft_beside
from provisioner.storage.locations import cache_folder
from provisioner.storage.prefix_paths import fault_as_prefix

if TYPE_CHECKING:
    from provisioner.solve.backends.conda_relay import CondaRelay

T = TypeVar("T")

# Repodata arrives without progress reports, so its limit is on the whole and must be generous.
_REPODATA_PATIENCE = 6
# Windows will not replace a listing that another solve has mapped. A folder of our own serves, until pruned.
_LISTING_IN_USE = "failed to persist temporary repodata"
# Of the threads that wait for one listing, rattler tells only the first why it failed.
_ANOTHERS_FAILURE = "a coalesced request failed"
# rattler cannot list some zip64 archives, although it installs them. They count as holding nothing.
_UNLISTABLE = "invalid zip archive"


@dataclass(frozen=True, kw_only=True)
class CondaRecord:
    name: str
    version: str
    url: str
    sha256: str | None
    md5: str | None
    size: int | None
    depends: tuple[str, ...]


class NoCondaSolution(Exception):
    """The channels have no set of packages that meets the specs. The text is rattler's explanation."""


def package_cache_folder() -> Path:
    return cache_folder() / "conda" / "pkgs"


class CondaClient:
    def __init__(self, registries: Registries, channels: Sequence[str]) -> None:
        self._registries = registries
        self._access = ChannelAccess(registries, channels)
        self.channels = self._access.public_channels
        self.real_address = self._access.real_address
        self._relay: CondaRelay | None = None
        self._changing_relay = threading.Lock()
        self._listings = cache_folder() / "conda" / "repodata"
        self._connect()

    def _connect(self) -> None:
        self._client = self._access.client(self._relay.mirrors if self._relay else None)
        self._gateway = rattler.Gateway(
            cache_dir=self._listings,
            client=self._client,
            default_config=rattler.SourceConfig(
                cache_action="force-cache-only" if self._registries.offline else "cache-or-fetch"
            ),
        )

    def solve(
        self,
        specs: Sequence[str],
        platform: str,
        virtual: Mapping[str, str],
        *,
        constraints: Sequence[str] = (),
        prefer: Iterable[CondaRecord] = (),
        as_of: date | None = None,
        undated: Sequence[CondaRecord] = (),
    ) -> list[CondaRecord]:
        """Return a solution, dependencies first, or raise NoCondaSolution. `undated` ignore `as_of`."""
        preferred = {record.url: record.name for record in (*prefer, *undated)}
        exempt = {record.url for record in undated}
        cutoff = datetime.combine(as_of, datetime.max.time(), timezone.utc) if as_of else None

        async def solve() -> list[rattler.RepoDataRecord]:
            listed = await self._query(preferred.values(), platform) if preferred else []
            for record in (each for each in listed if each.url in exempt):
                record.timestamp = record.indexed_timestamp = None
            return await rattler.solve(
                self.channels,
                [rattler.MatchSpec(self._access.with_channel_address(spec)) for spec in specs],
                gateway=self._gateway,
                platforms=_subdirs(platform),
                virtual_packages=[_virtual_package(name, version) for name, version in virtual.items()],
                constraints=list(map(rattler.MatchSpec, constraints)),
                locked_packages=_same_files(listed, preferred),
                additional_packages=[record for record in listed if record.url in exempt],
                exclude_newer=cutoff,
                timestamp_policy="allow-missing",
                channel_relations="disabled",
                # A further channel is there to supply versions that conda-forge lacks.
                channel_priority=rattler.ChannelPriority.Flexible,
            )

        try:
            solved = self._run(solve)
        except exceptions.SolverError as error:
            raise NoCondaSolution(str(error)) from error
        by_name = sorted(solved, key=lambda record: record.name.normalized)
        order = [record.name.normalized for record in rattler.PackageRecord.sort_topologically(list(by_name))]
        records = {record.name.normalized: _plain(record) for record in solved}
        return [records[name] for name in order]

    def listing(self, name: str, platform: str) -> list[CondaRecord]:
        """Return every build of a package, newest first."""
        listed = self._run(lambda: self._query([name], platform))
        listed.sort(key=lambda record: (record.version, record.build_number, record.url), reverse=True)
        return list(map(_plain, listed))

    def install(
        self,
        records: Sequence[CondaRecord],
        prefix: Path,
        on_download: Callable[[str], None],
        copies: Mapping[str, Path] | None = None,
    ) -> None:
        """Fill a prefix with these packages, checking each download's hash. Link scripts do not run.

        `copies` are checked files on this machine, by the address that each stands for.
        """
        reporter = _Reporter(on_download)  # type: ignore[abstract]  # rattler's defaults do nothing, by design
        if (fault := fault_as_prefix(prefix)) and any(record.name == "python" for record in records):
            message = f"no Python can be installed in {str(prefix)!r}: the path {fault}"
            raise BadInput(
                "path-unusable", message, "set PROVISION_CACHE_DIR to a folder with a plain, short path"
            )
        installable = [_installable(record, (copies or {}).get(record.url)) for record in records]

        async def link() -> None:
            # rattler's threads outlive a failure or an interruption, and write through any hard link that is
            # in their way. So each attempt gets a folder in which no other file will ever be.
            with draft_beside(prefix) as draft:
                await rattler.install(
                    installable,
                    draft,
                    alternative_target_prefix=prefix,
                    package_cache=rattler.PackageCache.new_layered(
                        [package_cache_folder()], validation_mode=rattler.ValidationMode.fast()
                    ),
                    client=self._client,
                    reporter=reporter,
                    execute_link_scripts=False,
                )
                prefix.mkdir(exist_ok=True)
                for entry in list(draft.iterdir()):
                    delete(prefix / entry.name)
                    entry.rename(prefix / entry.name)

        self._run(link, reporter, [record.url for record in records])

    def paths(self, url: str) -> list[str]:
        """Return the files of a package. Only its index is fetched, where the format and the server allow."""

        async def read() -> list[str]:
            try:
                archive = await PackageArchive.from_url(self._client, url)
            except OSError as error:
                if _UNLISTABLE in str(error):
                    return []
                raise
            return [Path(entry.relative_path).as_posix() for entry in (await archive.paths_json()).paths]

        return self._run(read, urls=[url])

    async def _query(self, names: Iterable[str], platform: str) -> list[rattler.RepoDataRecord]:
        found = await self._gateway.query(
            self.channels, _subdirs(platform), list(names), recursive=False, channel_relations="disabled"
        )
        return [record for subdir in found for record in subdir]

    def _run(
        self, start: Callable[[], Awaitable[T]], reporter: _Reporter | None = None, urls: Iterable[str] = ()
    ) -> T:
        """Run one of rattler's operations to its end, with our time-out, retries and faults.

        `urls` are what it fetches beside the channels' listings.
        """
        patience = self._registries.timeout * (1 if reporter else _REPODATA_PATIENCE)

        def attempt(may_refetch: bool = True) -> T:
            try:
                return asyncio.run(_unless_stalled(start, patience, reporter))
            except (
                exceptions.GatewayError,
                exceptions.InstallerError,
                exceptions.IoError,
                exceptions.ExtractError,
            ) as error:
                # rattler takes a 304 that repeats no validator for an error (conda/rattler#2719).
                if may_refetch and "304 Not Modified" in str(error):
                    for channel in self.channels:
                        self._gateway.clear_repodata_cache(channel, clear_disk=True)
                    return attempt(may_refetch=False)
                if _ANOTHERS_FAILURE in str(error):
                    return attempt(may_refetch)
                if _LISTING_IN_USE in str(error) and not self._listings.name.startswith(".draft-"):
                    self._listings = Path(tempfile.mkdtemp(prefix=".draft-", dir=self._listings.parent))
                    self._connect()
                    return attempt()
                raise self._fault(error) from error

        return self._relayed_if_need_be(attempt, urls)

    def _relayed_if_need_be(self, attempt: Callable[[], T], urls: Iterable[str]) -> T:
        """Retry the attempt, through a relay if rattler distrusts a server and the user has a CA bundle."""
        try:
            return with_retries(attempt, self._registries.retries)
        except UntrustedCertificate:
            if not self._registries.ca_bundle:
                raise
            relay = self._relay_to(urls)
            try:
                return with_retries(attempt, self._registries.retries)
            except PassingFault:
                if not relay.is_untrusted:
                    raise
            raise
        except PassingFault as fault:
            # Another thread may have turned to the relay, which answers 502 for a server that it distrusts.
            if self._relay and self._relay.is_untrusted:
                raise UntrustedCertificate.of(", ".join(self.channels)) from fault
            raise

    def _relay_to(self, urls: Iterable[str]) -> CondaRelay:
        """Reach the channels and these addresses through a relay from now on. Threads share one."""
        from provisioner.solve.backends.conda_relay import CondaRelay

        secure = [url for url in (*self._access.addresses, *urls) if url.startswith("https:")]
        with self._changing_relay:
            if not self._relay or not set(map(server_of, secure)) <= set(self._relay.servers.values()):
                self._relay = CondaRelay(secure, self._registries)
                self._connect()
            return self._relay

    def _fault(self, error: Exception) -> OperationFailed:
        report = self._registries.redact(str(error))
        if isinstance(error, exceptions.GatewayError) and re.search("expected value|failed to parse", report):
            return SignInPage.of(f"a conda channel's listing cannot be read: {excerpt(report)}")
        if "could not find subdir" in report:
            return OperationFailed(
                "channel-not-found",
                excerpt(report),
                "check the channel's name and your conda mirror settings",
            )
        return transfer_fault(report) or OperationFailed(
            "install-failed",
            f"a conda package cannot be used\n{excerpt(report)}",
            "run `provision cache verify`, which drops what is damaged, then the command again",
        )


async def _unless_stalled(start: Callable[[], Awaitable[T]], patience: int, reporter: _Reporter | None) -> T:
    """Give up after `patience` seconds of silence. rattler's own time-out covers a whole transfer."""
    work, began = asyncio.ensure_future(start()), time.monotonic()
    while not (await asyncio.wait([work], timeout=0.5))[0]:
        if time.monotonic() - max(began, reporter.waiting_since() if reporter else began) > patience:
            work.cancel()
            awaited = reporter.unfinished() if reporter else "the conda channel's listing"
            raise PassingFault.of(f"{awaited}: timed out after {patience} s")
    return work.result()


class _Reporter(InstallerReporter):
    def __init__(self, on_download: Callable[[str], None]) -> None:
        self._on_download = on_download
        self._names: dict[int, str] = {}
        self._announced: set[str] = set()
        self._downloading: set[int] = set()
        self._last_sign = time.monotonic()

    def waiting_since(self) -> float:
        return self._last_sign if self._downloading else time.monotonic()

    def unfinished(self) -> str:
        return ", ".join(self._names[entry] for entry in list(self._downloading))

    def on_transaction_start(self, total_operations: int) -> None:
        self._downloading.clear()

    def on_populate_cache_start(self, operation: int, package_name: str) -> int:
        self._names[operation] = package_name
        return operation

    def on_download_start(self, cache_entry: int) -> int:
        self._last_sign = time.monotonic()
        self._downloading.add(cache_entry)
        if (name := self._names[cache_entry]) not in self._announced:  # rattler tries each several times
            self._announced.add(name)
            self._on_download(name)
        return cache_entry

    def on_download_progress(self, download_idx: int, progress: int, total: int | None) -> None:
        self._last_sign = time.monotonic()

    def on_download_completed(self, download_idx: int) -> None:
        self._downloading.discard(download_idx)


def _same_files(
    listed: Sequence[rattler.RepoDataRecord], urls: Collection[str]
) -> list[rattler.RepoDataRecord]:
    """Return the records at these addresses, or else of these file names, which a mirror keeps."""
    filenames = {url.rpartition("/")[2] for url in urls}
    alike = [record for record in reversed(listed) if record.url.rpartition("/")[2] in filenames]
    return list(
        {
            record.name.normalized: record for record in sorted(alike, key=lambda each: each.url in urls)
        }.values()
    )


def _subdirs(platform: str) -> list[Any]:
    return [platform, "noarch"]


def _virtual_package(name: str, text: str) -> rattler.GenericVirtualPackage:
    version, _, build = text.partition(" ")  # `__archspec` is matched by its build string
    return rattler.GenericVirtualPackage(
        rattler.PackageName(name), rattler.Version(version), rattler.BuildString(build or "0")
    )


def _plain(record: rattler.RepoDataRecord) -> CondaRecord:
    return CondaRecord(
        name=record.name.normalized,
        version=str(record.version),
        url=without_credentials(record.url),
        sha256=record.sha256.hex() if record.sha256 else None,
        md5=record.md5.hex() if record.md5 else None,
        size=record.size,
        depends=tuple(record.depends),
    )


def _installable(record: CondaRecord, copy: Path | None) -> rattler.RepoDataRecord:
    channel, subdir, file = record.url.rsplit("/", 2)
    file = unquote(file)
    build = build_in(file)
    needs_python = any(dependency.split()[0] == "python" for dependency in record.depends)
    package = rattler.PackageRecord(
        record.name,
        record.version,
        rattler.BuildString(build),
        int(number) if (number := build.rpartition("_")[2]).isdecimal() else 0,
        subdir,
        noarch=("python" if needs_python else "generic") if subdir == "noarch" else None,
        depends=list(record.depends),
        sha256=bytes.fromhex(record.sha256) if record.sha256 else None,
        md5=bytes.fromhex(record.md5) if record.md5 else None,
        size=record.size,
    )
    return rattler.RepoDataRecord(package, file, copy.as_uri() if copy else record.url, f"{channel}/")
