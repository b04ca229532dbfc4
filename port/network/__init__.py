"""Live play: a server that hosts matches, and a guest's seat at one. See docs/network.md."""
