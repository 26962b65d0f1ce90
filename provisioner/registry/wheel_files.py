"""Finds out what a package's file holds, on disk or on an index, with as little download as possible."""

from __future__ import annotations

import hashlib
import json
import re
import shutil
import tempfile
import threading
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any
from urllib.parse import urlsplit, urlunsplit

from provisioner.model.errors import BadInput, OperationFailed
from provisioner.progress import human_size
from provisioner.registry.faults import TransferFault
from provisioner.registry.listing import IndexFile
from provisioner.storage.atomic import write_atomically
from provisioner.storage.locations import cache_folder

if TYPE_CHECKING:
    from provisioner.registry.http import Download, Http


MAX_METADATA_BYTES = 10**7
MAX_LIBRARY_BYTES = 8 * 10**9

_METADATA = re.compile(r"[^/]+\.dist-info/METADATA")
_DATA_FOLDER = re.compile(r"^[^/]+\.data/(purelib|platlib)/")
_METADATA_PART = 2**18  # bytes to a range request


class Wheel:
    def __init__(self, file: IO[bytes], filename: str) -> None:
        self.filename = filename
        with _naming_damage(filename):
            self.archive = zipfile.ZipFile(file)

    def members(self) -> dict[str, zipfile.ZipInfo]:
        """Return its files, by the path that they get under site-packages."""
        files = (member for member in self.archive.infolist() if not member.is_dir())
        return {_DATA_FOLDER.sub("", member.filename): member for member in files}

    def metadata(self) -> str:
        """Return the text of its METADATA, which is empty if it has none."""
        for name in filter(_METADATA.fullmatch, self.archive.namelist()):
            with self._opened(self.archive.getinfo(name), MAX_METADATA_BYTES) as file:
                return file.read().decode(errors="replace")
        return ""

    def requires_dist(self) -> tuple[str, ...]:
        return requires_dist_in(self.metadata())

    @contextmanager
    def extracted(self, member: zipfile.ZipInfo) -> Iterator[Path]:
        """Keep one file on disk for a while, under a name of ours, since the archive's may point anywhere."""
        with tempfile.TemporaryDirectory(prefix="provision-") as folder:
            path = Path(folder, "library")
            with self._opened(member, MAX_LIBRARY_BYTES) as source, path.open("wb") as target:
                shutil.copyfileobj(source, target, 2**20)
            yield path

    @contextmanager
    def _opened(self, member: zipfile.ZipInfo, limit: int) -> Iterator[IO[bytes]]:
        if member.file_size > limit:
            raise BadInput(
                "input-too-large",
                f"{member.filename} in {self.filename} is larger than the limit of {human_size(limit)}",
                "check that this is the wheel you meant",
            )
        with _naming_damage(self.filename), self.archive.open(member) as file:
            yield file


class FileFacts:
    """FileFacts finds what a listing leaves out about a file: its metadata, its SHA-256 and its size.

    A fact is kept on disk under the file's listed hash, or else under a validator that the server is asked
    for again in each command.
    """

    def __init__(self, http: Http) -> None:
        self._http = http
        self.on_download: Callable[[IndexFile, Download], None] = lambda file, download: None
        self._places: dict[str, Path | None] = {}
        self._unkept: dict[str, dict[str, Any]] = {}  # the rest is read again, as metadata can be large
        self._turns: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)

    def metadata(self, wheel: IndexFile) -> str:
        return str(self._fact(wheel, "metadata"))

    def requires_dist(self, wheel: IndexFile) -> tuple[str, ...]:
        return requires_dist_in(self.metadata(wheel))

    def reads_in_part(self, wheel: IndexFile) -> bool:
        """Tell whether its metadata can be had without the whole wheel."""
        return wheel.has_metadata or self._http.headers(wheel.url).sends_parts

    def sha256(self, file: IndexFile) -> str:
        return file.sha256 or str(self._fact(file, "sha256"))

    def size(self, file: IndexFile) -> int | None:
        size: int | None = file.size or self._fact(file, "size")
        return size

    def _fact(self, file: IndexFile, fact: str) -> Any:
        with self._turns[file.public_url]:
            if file.public_url not in self._places:
                self._places[file.public_url] = self._place_of(file)
            path = self._places[file.public_url]
            facts = _kept_in(path) if path else self._unkept.setdefault(file.public_url, {})
            if fact not in facts:
                facts |= self._without_download(file, fact) or self._by_download(file)
                if path:
                    write_atomically(path, json.dumps(facts))
            return facts[fact]

    def _place_of(self, file: IndexFile) -> Path | None:
        revision = sorted(file.hashes.items()) or self._http.headers(file.url).revision
        key = hashlib.sha256(f"{file.public_url} {revision}".encode()).hexdigest()
        return cache_folder() / "file-facts" / f"{key}.json" if revision else None

    def _without_download(self, file: IndexFile, fact: str) -> dict[str, Any] | None:
        if fact == "sha256":
            return None
        if fact == "metadata" and file.has_metadata:
            parts = urlsplit(file.url)
            # A signature holds for the wheel's address alone, so this may be refused.
            with suppress(TransferFault):
                if page := self._http.page(urlunsplit(parts._replace(path=f"{parts.path}.metadata")), "*/*"):
                    return {"metadata": page[0]}
        headers = self._http.headers(file.url)
        if fact == "size":
            return {"size": headers.size}
        if not headers.sends_parts:
            return None
        with self._http.open_ranged(file.url, _METADATA_PART, headers.size) as remote:
            return {"metadata": _metadata_in(remote, file), "size": headers.size}

    def _by_download(self, file: IndexFile) -> dict[str, Any]:
        with self._http.downloaded(file.url, file.hashes) as download, download.path.open("rb") as saved:
            self.on_download(file, download)
            facts = {"sha256": download.hashes["sha256"], "size": download.path.stat().st_size}
            return facts | ({"metadata": _metadata_in(saved, file)} if file.is_wheel else {})


def _kept_in(path: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError):
        return dict(json.loads(path.read_bytes()))
    return {}


def requires_dist_in(metadata: str) -> tuple[str, ...]:
    """Return the Requires-Dist lines of a METADATA or PKG-INFO file."""
    from packaging.metadata import parse_email

    return tuple(parse_email(metadata)[0].get("requires_dist", ()))


@contextmanager
def local_wheel(path: Path) -> Iterator[Wheel]:
    with path.open("rb") as file:
        yield Wheel(file, path.name)


def _metadata_in(content: IO[bytes], listed: IndexFile) -> str:
    with suppress(BadInput):  # here the index is at fault, and not the user's input
        if metadata := Wheel(content, listed.filename).metadata():
            return metadata
    raise OperationFailed(
        "damaged-wheel",
        f"{listed.public_url} is not a readable wheel",
        "sign in to the network or the index if it asks for that; else pin another version",
    )


@contextmanager
def _naming_damage(filename: str) -> Iterator[None]:
    try:
        yield
    # zipfile raises RuntimeError for an encrypted member, and ValueError for a bad offset or name.
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise BadInput(
            "damaged-wheel", f"{filename} is not a readable wheel: {error}", "download it again"
        ) from error
