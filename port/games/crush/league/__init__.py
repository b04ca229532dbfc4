"""Series, tournaments and leagues: everything between two games, with no display."""
