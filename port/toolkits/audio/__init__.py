"""Sound: the ProTracker replayer, and the mixer that plays music and effects through Paula."""
