"""Software models of display hardware, usable as a library by themselves."""
