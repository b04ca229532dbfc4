"""The launcher: a Workbench with the games, the tools and the settings."""
