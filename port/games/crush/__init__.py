"""CRUSH! (1996): three teams, one ball, and a labyrinth."""
