"""Who may reach a server: this machine alone, or anyone on the network who has the token."""

import re
import secrets
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address

from cantilena.errors import CantilenaError

_HOST_HEADER = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+))(?::[0-9]{1,5})?")


@dataclass(frozen=True)
class Access:
    host: str = "127.0.0.1"
    """The address to listen on."""
    token: str | None = None

    def __post_init__(self) -> None:
        if self.token is None and not self.private:
            raise CantilenaError(f"other machines can reach {self.host}, so it needs a token")
        if self.token is not None and not re.fullmatch(r"[A-Za-z0-9_-]{16,200}", self.token):
            raise CantilenaError("the token must be 16 to 200 letters, digits, - or _")

    @classmethod
    def for_host(cls, host: str, token: str | None = None) -> "Access":
        """Beyond loopback, a token is made up if none is given."""
        return cls(host, token or (None if _is_loopback(host) else secrets.token_urlsafe(18)))

    @property
    def private(self) -> bool:
        return _is_loopback(self.host)

    def knows(self, host_header: str) -> bool:
        """Whether a Host header names this server, and not another site's name pointed at it."""
        match = _HOST_HEADER.fullmatch(host_header.lower())
        if not match:
            return False
        name, own = match[1] or match[2], socket.gethostname().lower()
        return _is_loopback(name) or (
            not self.private
            and (_address(name) is not None or name in (self.host.lower(), own, f"{own}.local"))
        )

    def admits(self, token: str | None) -> bool:
        return self.token is None or secrets.compare_digest(
            self.token.encode(), (token or "").encode(errors="replace")
        )

    def url(self, port: int) -> str:
        address = _address(self.host)
        name = socket.gethostname() if address and address.is_unspecified else self.host
        name = f"[{name}]" if ":" in name else name
        return f"http://{name}:{port}/" + (f"?token={self.token}" if self.token else "")


def _address(name: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name)
    except ValueError:
        return None


def _is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name.lower() == "localhost"
