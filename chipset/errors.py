"""The one error that the models raise."""


class HardwareError(ValueError):
    """The machine was asked for something that it cannot do, or that the model leaves out."""
