"""Where the server listens, and the names that it answers to."""

import errno
import ipaddress
import os
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

from crawler.core.errors import InputError
from crawler.text.catalogue import t


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _host_of(url: str) -> str:
    """A web address's host name, or nothing if it is not a web address."""
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and parts.port != 0 and not (parts.query or parts.fragment)
    except ValueError:
        return ""
    return (parts.hostname or "") if sound else ""


@dataclass
class Address:
    host: str
    port: int
    public_url: str = ""

    def __post_init__(self) -> None:
        if self.public_url and not _host_of(self.public_url):
            raise InputError(t("serve.bad_url", url=self.public_url))

    @property
    def url(self) -> str:
        if self.public_url:
            return self.public_url.rstrip("/") + "/"
        host = socket.gethostname() if self.host in ("", "0.0.0.0", "::") else self.host
        return f"http://[{host}]:{self.port}/" if ":" in host else f"http://{host}:{self.port}/"

    @property
    def is_private(self) -> bool:
        return is_loopback(self.host) and (not self.public_url or is_loopback(_host_of(self.public_url)))

    def answers_to(self, host_header: str) -> bool:
        """Whether to serve this host name. On loopback, another site's name pointed here is refused."""
        name = _host_of(f"http://{host_header}")
        return bool(name) and (
            not is_loopback(self.host) or is_loopback(name) or name == _host_of(self.public_url)
        )

    def is_own_page(self, origin: str, host_header: str) -> bool:
        """Whether a request comes from our own page, and not from another site's."""
        ours = (host_header.lower(), urlsplit(self.public_url).netloc.lower() or host_header.lower())
        return origin.lower().partition("://")[2] in ours

    def listen(self) -> socket.socket:
        """Opens the socket. Port 0 becomes whichever is free."""
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        try:
            listener = socket.create_server((self.host, self.port), family=family)
        except (OSError, TypeError, ValueError) as fault:
            code = getattr(fault, "errno", None) or 0
            why = os.strerror(code) if code > 0 else t("serve.no_such_host")
            key = "serve.in_use" if code == errno.EADDRINUSE else "serve.cannot_listen"
            raise InputError(t(key, host=self.host, port=self.port, why=why)) from None
        self.port = listener.getsockname()[1]
        return listener
