"""The screens of live play: hosting, joining, the lobby, and a guest's game."""
