"""Builds data/ from the sources beside it: `python -m scripts.art`."""
