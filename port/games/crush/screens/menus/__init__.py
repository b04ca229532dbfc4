"""The screens around a game, and the look that they share."""
