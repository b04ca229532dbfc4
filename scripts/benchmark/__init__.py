"""Measures speed and the opponents' strength: `python -m scripts.benchmark [SECTION]...`."""
