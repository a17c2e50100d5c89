"""Why Discord cannot be reached, in words that tell the host what to fix."""

import ssl
import sys
import time
from http import HTTPStatus

import aiohttp
from yarl import URL

from bot.proxy import Proxy

_NOT_YET_VALID, _EXPIRED = 9, 10  # OpenSSL's verdicts on a certificate


def diagnose(error: BaseException, proxy: Proxy | None) -> str:
    """Tell the host why Discord cannot be reached: the known cause, or else general advice."""
    return known_cause(error, proxy) or (
        f"Cannot reach Discord: {str(error).rstrip('.') or 'it did not answer in time'}. "
        f"Check the network connection{' and HTTPS_PROXY,' if proxy else ''} and try again."
    )


def known_cause(error: BaseException, proxy: Proxy | None) -> str | None:
    """Explain an error and its fix if a certificate or the proxy caused it, or else return None."""
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return _bad_certificate(error.host, error.certificate_error)
    if proxy is None:
        return None
    if wants_password(error):
        return (
            f"The proxy at {proxy} wants a user name and password, or rejected those given. "
            "Set HTTPS_PROXY like http://user:password@host:3128."
        )
    if isinstance(error, aiohttp.ClientHttpProxyError):
        return (
            f"The proxy at {proxy} answered with HTTP {error.status} for "
            f"{error.request_info.url.host}. Have it allow discord.com and *.discord.gg on port "
            "443, or correct HTTPS_PROXY."
        )
    if isinstance(error, aiohttp.ClientConnectorError):
        url = URL(proxy.url)
        if (error.host, error.port) == (url.raw_host, url.port):
            return (
                f"Cannot reach the proxy at {proxy}: {error.strerror or error.os_error}. "
                "Correct or unset HTTPS_PROXY. Most proxies' addresses begin with http://."
            )
    return None


def wants_password(error: BaseException) -> bool:
    """Whether the error is a proxy's demand for a user name and password."""
    refused = isinstance(error, aiohttp.ClientHttpProxyError) and error.status
    return refused == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED


def _bad_certificate(host: str, error: Exception) -> str:
    if getattr(error, "verify_code", None) in (_NOT_YET_VALID, _EXPIRED):
        today = time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime(time.time()))
        fix = (
            f"This machine's clock says {today}. If that is wrong, switch on time sync; "
            "if it is right, update the system's root certificates."
        )
    elif sys.platform == "darwin" and ssl.get_default_verify_paths().cafile is None:
        fix = (
            "This Python has no root certificates. Run Install Certificates.command in "
            f"/Applications/Python {sys.version_info.major}.{sys.version_info.minor}."
        )
    else:
        fix = (
            "If a proxy or an antivirus program opens HTTPS here, set SSL_CERT_FILE to its root "
            "certificate, in the environment and not in .env. Otherwise install or update the "
            "system's root certificates (on Linux, the package ca-certificates)."
        )
    why = str(getattr(error, "verify_message", error)).rstrip(".")
    return f"Cannot verify the certificate of {host}: {why}. {fix}"
