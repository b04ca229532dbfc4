"""The one error that the Amiga model raises."""


class HardwareError(ValueError):
    """The machine was asked for something that it cannot do, or that the model leaves out."""
