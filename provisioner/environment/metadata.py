"""The packages that pip, uv and conda have recorded in a prefix, each with the files that it owns."""

from __future__ import annotations

import base64
import csv
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Literal

from packaging.utils import canonicalize_name

from provisioner.environment.record import site_folders

_SUFFIXES = (".dist-info", ".egg-info")


@dataclass(frozen=True, kw_only=True)
class InstalledPackage:
    name: str  # canonical, if it is pip's
    version: str
    manager: Literal["conda", "pip"]
    entry: str  # its dist-info, egg-info or conda-meta file; this and `files` are relative to the prefix
    files: Mapping[str, str | None] = field(compare=False)  # each with its SHA-256, where that is recorded
    installed_at: int = field(compare=False)  # in nanoseconds, as a file's time is
    origin: Mapping[str, Any] = field(default_factory=dict, compare=False)  # PEP 610's direct_url.json

    @property
    def is_editable(self) -> bool:
        return bool(self.origin.get("dir_info", {}).get("editable"))

    @property
    def commit(self) -> str | None:
        commit: str | None = self.origin.get("vcs_info", {}).get("commit_id")
        return commit

    @property
    def distributions(self) -> dict[str, str]:
        """The entry of each Python distribution among its files, with that distribution's name."""
        entries = (
            path.partition(suffix)[0] + suffix
            for path in self.files
            for suffix in _SUFFIXES
            if suffix in path
        )
        return {
            entry: _name_and_version(entry)[0]
            for entry in entries
            if entry.rpartition("/")[0].endswith("site-packages")
        }


def installed_packages(prefix: Path) -> list[InstalledPackage]:
    """Return conda's packages, then the Python distributions that no conda package brought."""
    reader = _Reader(prefix.resolve())
    conda = list(map(reader.conda_package, sorted(reader.prefix.glob("conda-meta/*-*-*.json"))))
    brought = {entry for package in conda for entry in package.distributions}
    entries = (
        entry
        for site in site_folders(reader.prefix)
        for entry in sorted(site.iterdir())
        # pip renames a package to `~orch` while it removes it, and leaves that behind if it is interrupted.
        if entry.name.endswith(_SUFFIXES) and not entry.name.startswith("~")
    )
    return conda + [reader.distribution(entry) for entry in entries if reader.relative(entry) not in brought]


class _Reader:
    def __init__(self, prefix: Path) -> None:
        self.prefix = prefix
        # A package may list its files through a linked folder. Paths stay text, as they are many.
        self._folder = cache(
            lambda folder: Path(os.path.relpath(os.path.realpath(folder), prefix)).as_posix()
        )

    def relative(self, path: Path | str) -> str:
        folder, name = os.path.split(path)
        return f"{self._folder(folder)}/{name}".removeprefix("./")

    def conda_package(self, entry: Path) -> InstalledPackage:
        name, version, _ = entry.stem.rsplit("-", 2)
        record = _json_in(entry)
        hashes = dict.fromkeys(record.get("files", ())) | {
            row["_path"]: row.get("sha256_in_prefix") or row.get("sha256")
            for row in record.get("paths_data", {}).get("paths", ())
        }
        return InstalledPackage(
            name=name,
            version=version,
            manager="conda",
            entry=self.relative(entry),
            files=self._located(self.prefix, hashes.items()),
            installed_at=entry.lstat().st_mtime_ns,
        )

    def distribution(self, entry: Path) -> InstalledPackage:
        name, version = _name_and_version(entry.name)
        listing, eggs_listing = entry / "RECORD", entry / "installed-files.txt"
        files = self._located(entry.parent, _rows_of(listing))
        files |= self._located(entry, ((line, None) for line in _text_of(eggs_listing).splitlines()))
        return InstalledPackage(
            name=name,
            version=version,
            manager="pip",
            entry=self.relative(entry),
            files=files,
            installed_at=next(filter(Path.exists, (listing, eggs_listing)), entry).lstat().st_mtime_ns,
            origin=_json_in(entry / "direct_url.json"),
        )

    def _located(self, base: Path, rows: Iterable[tuple[str, str | None]]) -> dict[str, str | None]:
        start = str(base)
        paths = ((self.relative(os.path.join(start, path.rstrip("/"))), sha256) for path, sha256 in rows)  # noqa: PTH118
        return {path: sha256 for path, sha256 in paths if not path.startswith("../")}


def _name_and_version(entry: str) -> tuple[str, str]:
    name, _, rest = entry.rpartition("/")[2].rpartition(".")[0].partition("-")
    return canonicalize_name(name), rest.partition("-")[0]


def _rows_of(listing: Path) -> Iterator[tuple[str, str | None]]:
    with suppress(csv.Error):
        for path, recorded, *_ in ([*row, ""] for row in csv.reader(_text_of(listing).splitlines()) if row):
            sha256 = None
            if recorded.startswith("sha256="):
                with suppress(ValueError):
                    sha256 = base64.urlsafe_b64decode(recorded.removeprefix("sha256=") + "==").hex()
            yield path, sha256


def _json_in(path: Path) -> dict[str, Any]:
    """Damaged metadata owns no file, so its files count as the user's and are not deleted unasked."""
    try:
        return dict(json.loads(_text_of(path)))
    except (ValueError, TypeError):
        return {}


def _text_of(path: Path) -> str:
    try:
        return path.read_text("utf-8", "surrogateescape")
    except OSError:
        return ""
