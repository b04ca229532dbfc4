"""The art of Steel Fortress."""
