"""File formats: bytes in, plain values out."""
