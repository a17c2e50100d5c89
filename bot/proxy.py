"""The way out of a network that allows no direct connection: HTTPS_PROXY and NO_PROXY."""

import re
from dataclasses import dataclass, field

from yarl import URL

SOCKS_IGNORED = "HTTPS_PROXY is a SOCKS proxy, which the bot cannot use, so it connects directly."


def read_url(text: str) -> str:
    """Check a proxy's address and return it as aiohttp takes it, or raise ValueError.

    As in curl, `http://` is optional.
    """
    url = URL(text if "://" in text else f"http://{text}")
    if (
        url.scheme not in ("http", "https")
        or not re.fullmatch(r"[\w:-]+(\.[\w:-]+)*\.?", url.raw_host or "")
        or not url.port
        # A password with a bare / ? or # would otherwise pass for a host and a path.
        or url.relative() not in (URL(), URL("/"))
        # What aiohttp cannot put in a Proxy-Authorization header.
        or ":" in (url.user or "")
        or re.search(r"[^\0-\xff]", f"{url.user}{url.password}")
    ):
        raise ValueError
    return str(url)


@dataclass(frozen=True)
class Proxy:
    """An HTTP proxy, and the hosts in NO_PROXY that are reached without it."""

    url: str = field(repr=False)  # it may hold a password
    exceptions: str = ""

    def __str__(self) -> str:
        return str(URL(self.url).origin())

    def to(self, destination: str) -> str | None:
        """The proxy for a URL, or None if NO_PROXY lists its host or a domain above it."""
        url = URL(destination)
        for name in self.exceptions.lower().replace(",", " ").split():
            domain = name.lstrip("*.").removesuffix(f":{url.port}")
            if name == "*" or f".{url.host}".endswith(f".{domain}"):
                return None
        return self.url
