"""An 80-column ANSI screen. Only `amiga` and `display` need the Amiga; the rest suits any terminal."""
