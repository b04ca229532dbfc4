"""Recordings: watching one, taking it over, and making a GIF of it."""
