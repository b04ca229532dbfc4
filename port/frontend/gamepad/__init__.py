"""Gamepads and joysticks, which work any program by standing in for the mouse and the keyboard."""
