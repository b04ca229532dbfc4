"""The shaders, and the moderngl code that feeds them."""
