"""The keys of the game screen."""

KEYS = (("Arrows", "Move the cursor"), ("Enter", "Act at the cursor"), ("E", "End the turn"))
