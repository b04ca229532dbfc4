"""Our tunes: their instruments, and the compiler of the scores in scripts/art/sources/music."""
