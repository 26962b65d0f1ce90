"""Telling the secret parts of an index's path and query from its plain words.

Hosted indexes put a token anywhere in the path, and nothing marks it. So a part counts as secret unless it
reads as ordinary words. A false alarm costs little: the part is then taken from the settings.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from itertools import pairwise
from urllib.parse import unquote, urlsplit, urlunsplit

from provisioner.registry.credentials import without_credentials

MASK = "REDACTED"

_WORD = (
    r"[a-z]{1,15}|[A-Z]{1,4}|[A-Z][a-z]{1,14}(?:[A-Z][a-z]{2,14}){0,2}|[0-9]{1,9}"
    r"|(?:cu|cuda|rocm|cp|py|python|torch|v|x|arm|amd|aarch|linux|ubuntu|el|s)[0-9]{1,4}"
)
_PLAIN = re.compile(rf"[-_.+~@]?(?:{_WORD})(?:[-_.+ ](?:{_WORD})){{0,5}}")
_TELLING = re.compile(r"secret|token|passw|apikey|(?<![a-z])(?:tok|key|auth)(?![a-z])", re.IGNORECASE)
_TOKEN = re.compile(r"(?=.*[a-z][A-Z0-9])(?=.*[A-Z])(?=.*[0-9][a-zA-Z])[A-Za-z0-9]{12,}")
_BEFORE_A_SECRET = frozenset(("t", "token", "tokens", "key", "auth", "secret"))
_URL = re.compile(r"https?://[^\s`'\"<>()]+")
_SHORTEST = 4  # to replace wherever it stands in a text


def secret_parts(url: str) -> set[str]:
    """The segments of an index's path that may be secrets, as they are written."""
    if not url.startswith("http"):
        return set()
    segments = ["", *re.split("[?#]", url)[0].split("/")[3:]]
    return {
        segment
        for before, segment in pairwise(segments)
        if segment
        and segment not in _BEFORE_A_SECRET
        and (before in _BEFORE_A_SECRET or _TELLING.search(segment) or not _PLAIN.fullmatch(unquote(segment)))
    }


def tokens_in(url: str) -> set[str]:
    """The folders of a file's address that can only be tokens. Others, such as hashes, are common there."""
    return set(filter(_TOKEN.fullmatch, url.split("/")[3:-1]))


def masked(url: str, secrets: Collection[str]) -> str:
    """The address without its login, and with a mask over each value of its query and each of `secrets`."""
    if not url.startswith("http"):
        return url
    parts, hidden = urlsplit(url), set(map(unquote, secrets))
    path = "/".join(
        MASK if _holds_any(unquote(segment), hidden) else segment for segment in parts.path.split("/")
    )
    query = "&".join(re.sub(r"[^=]*$", MASK, pair, count=1) for pair in parts.query.split("&") if pair)
    return urlunsplit((parts.scheme, parts.netloc.rpartition("@")[2], path, query, ""))


def fits_mask(url: str, mask: str) -> bool:
    """Whether `mask` is this address with some parts hidden."""
    pattern = re.escape(mask.rstrip("/")).replace(MASK, "[^/]+")
    return bool(re.fullmatch(pattern, masked(url, ()).rstrip("/")))


def redacted(text: str, secrets: Iterable[str]) -> str:
    """A tool's output, safe to show: no login, no signature of a link, and none of `secrets`."""
    text = _URL.sub(lambda url: url[0].partition("?")[0] + ":" * ("?" in url[0] and url[0][-1] == ":"), text)
    for secret in sorted({form for each in secrets for form in (each, unquote(each))}, key=len, reverse=True):
        if len(secret) >= _SHORTEST:
            text = re.sub(rf"(?<![\w.]){re.escape(secret)}(?!\w)", MASK, text)
    return without_credentials(text)


def safe_to_show(text: str) -> str:
    """A text with whatever may be a secret in the folders of its addresses masked."""
    folders = (url.partition("?")[0] for url in _URL.findall(text))
    parts = (
        secret_parts(url.rpartition("/")[0] if "." in url.rpartition("/")[2] else url) for url in folders
    )
    return redacted(text, [part for found in parts for part in found if "${" not in part])


def _holds_any(segment: str, secrets: Collection[str]) -> bool:
    """A variable may fill only a part of a segment."""
    return segment in secrets or any(
        secret in segment for secret in secrets if len(secret) >= 2 * _SHORTEST and "." not in segment
    )
