"""Passwords for players who share a keyboard. Only a salted hash is ever kept."""

import hashlib
import hmac
import secrets
import unicodedata
from typing import Annotated

import msgspec

_ROUNDS = 20_000


def _digest(text: str, salt: bytes) -> bytes:
    return hashlib.pbkdf2_hmac("sha256", unicodedata.normalize("NFC", text).encode(), salt, _ROUNDS)


class Password(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    salt: bytes
    digest: Annotated[bytes, msgspec.Meta(min_length=32, max_length=32)]

    @classmethod
    def of(cls, text: str) -> "Password":
        salt = secrets.token_bytes(16)
        return cls(salt, _digest(text, salt))

    def matches(self, text: str) -> bool:
        return hmac.compare_digest(self.digest, _digest(text, self.salt))
