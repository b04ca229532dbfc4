"""The games, and the tools and host that they run in."""
