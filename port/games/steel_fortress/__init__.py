"""Steel Fortress (John M Haubrich Jr, 1991), reconstructed from its manual."""
