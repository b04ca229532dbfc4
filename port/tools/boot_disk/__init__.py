"""Disks that boot an Amiga into a picture, a scene or test cards."""
