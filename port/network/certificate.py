"""The server's own TLS certificate. Guests know it by the fingerprint in their invitations."""

import os
import ssl
from datetime import UTC, datetime
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from port.errors import DamagedError, error_context
from port.files import MEGABYTE, read_file, write_file
from port.network.invitation import fingerprint_of
from port.owned_files import saving_lock

_PEM = serialization.Encoding.PEM


def _new_key_and_certificate() -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Rasterfront")])
    validity = datetime(2000, 1, 1, tzinfo=UTC), datetime(9999, 12, 31, tzinfo=UTC)
    builder = x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number(), *validity)
    private = key.private_bytes(_PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private + builder.sign(key, hashes.SHA256()).public_bytes(_PEM)


def server_identity(folder: Path) -> tuple[ssl.SSLContext, bytes]:
    """A TLS context with the folder's certificate, which is made if there is none, and its fingerprint."""
    path = folder / "certificate.pem"
    with saving_lock():
        if not os.path.lexists(path):
            write_file(path, _new_key_and_certificate(), private=True)
    context, text = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), read_file(path, MEGABYTE)
    context.minimum_version, context.num_tickets = ssl.TLSVersion.TLSv1_3, 0
    with error_context(path):
        try:
            certificate = x509.load_pem_x509_certificate(text)
            context.load_cert_chain(path, password="")
        except (ValueError, ssl.SSLError) as error:
            raise DamagedError("it is not a key and its certificate") from error
    return context, fingerprint_of(certificate.public_bytes(serialization.Encoding.DER))
