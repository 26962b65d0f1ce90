"""Keeping passwords and tokens out of locks and messages."""

from __future__ import annotations

import re
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

# An ssh address needs its user, which is no secret.
_USER_INFO = re.compile(r"(?<=://)(?<!ssh://)(?:[^/\s]*|[^/\s:@]+:(?![0-9]+/)[^\s@]+)@")
_CONDA_TOKEN = re.compile(r"(://[^/\s]+)/t/[^/\s]+(?=/)")
_QUERY = re.compile(r"(://[^\s?]+)\?([^\s#`)]+)")
_SECRET_KEY = re.compile(r"auth|credential|key|password|secret|sig|token", re.IGNORECASE)


def without_credentials(text: str) -> str:
    """Every URL in `text`, less its user, password and tokens, conda's among them."""
    return _CONDA_TOKEN.sub(r"\1", public_url(text))


def public_url(url: str) -> str:
    """For a file that is not conda's, in whose path `/t/` means nothing special."""
    return _QUERY.sub(_without_secret_keys, _USER_INFO.sub("", url))


def with_login(url: str, login: tuple[str, str] | None) -> str:
    """The address with this login in place of any that it had."""
    signature = f"{':'.join(quote(part, safe='') for part in login)}@" if login else ""
    return _USER_INFO.sub("", url, count=1).replace("://", f"://{signature}", 1)


def _without_secret_keys(match: re.Match[str]) -> str:
    kept = "&".join(pair for pair in match[2].split("&") if not _SECRET_KEY.search(pair.partition("=")[0]))
    return f"{match[1]}?{kept}" if kept else match[1]


def login_of(url: str) -> tuple[str, str] | None:
    parts = urlsplit(url)
    login = unquote(parts.username or ""), unquote(parts.password or "")
    return login if any(login) else None


def server_of(url: str) -> str:
    """Scheme, host and port: the reach of a login."""
    parts = urlsplit(url)
    return f"{parts.scheme.removeprefix('git+')}://{parts.netloc.rpartition('@')[2]}"


def local_path(url: str) -> Path | None:
    """The file or folder that a `file:` address stands for."""
    if not url.startswith("file:"):
        return None
    from urllib.request import url2pathname

    return Path(url2pathname(urlsplit(url).path))
