"""What Rockbox gives a game to draw with: viewports, lists, messages and a keyboard."""
