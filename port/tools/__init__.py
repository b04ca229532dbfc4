"""The tools beside the games: the viewer, and describing, converting, extracting and importing files."""
