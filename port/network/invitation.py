"""Addresses, and the line of text that lets one guest into one seat."""

import base64
import hashlib
import re
from typing import NamedTuple, Self
from urllib.parse import urlsplit

from port.errors import InputError

DEFAULT_PORT = 41985
SECRET_BYTES = _FINGERPRINT_BYTES = 15
_LINE = re.compile(r"rasterfront://([^/\s]+)/([a-z2-7]{48})(?![a-z0-9])")


def fingerprint_of(certificate: bytes) -> bytes:
    """The start of the SHA-256 of a certificate in DER."""
    return hashlib.sha256(certificate).digest()[:_FINGERPRINT_BYTES]


class Address(NamedTuple):
    """A machine's name or number, and a TCP port."""

    host: str
    port: int

    @classmethod
    def parse(cls, text: str, usual_port: int = DEFAULT_PORT) -> Self:
        """Read HOST or HOST:PORT, with an IPv6 number in brackets. Raises InputError."""
        try:
            parts = urlsplit(f"//{text.strip()}")
            host, port = parts.hostname or "", usual_port if parts.port is None else parts.port
            if re.fullmatch(r"[\w.:-]{1,253}", host.encode("idna").decode()) and not parts.path:
                return cls(host, port)
        except ValueError:
            pass
        raise InputError(f"{text[:60]!r} is not an address such as 192.168.1.20:{DEFAULT_PORT}")

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


class Invitation(NamedTuple):
    """Where the server is, how to recognise it, and the secret of one seat."""

    address: Address
    fingerprint: bytes
    secret: str
    """In hexadecimal."""

    @classmethod
    def parse(cls, text: str) -> Self:
        """Find the invitation in what was pasted, which may be quoted or broken across lines."""
        text = text[:4096].lower()
        if not (found := _LINE.search(text) or _LINE.search("".join(text.split()))):
            fault = "its end is missing" if "rasterfront:" in text else "one begins rasterfront://"
            raise InputError(f"that is not a whole invitation: {fault}")
        code = base64.b32decode(found[2].upper())
        return cls(Address.parse(found[1]), code[:_FINGERPRINT_BYTES], code[_FINGERPRINT_BYTES:].hex())

    def __str__(self) -> str:
        code = base64.b32encode(self.fingerprint + bytes.fromhex(self.secret)).decode().lower()
        return f"rasterfront://{self.address}/{code}"

    def __repr__(self) -> str:
        """The address without the secret, so that no report or log shows it."""
        return f"Invitation({self.address})"
