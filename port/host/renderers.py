"""Choosing a renderer where there is no window."""

from collections.abc import Callable

from chipset.amiga import software
from chipset.amiga.scan import Scan
from chipset.arrays import Rgb
from port.errors import InputError


def offscreen_renderer(name: str | None) -> Callable[[Scan], Rgb]:
    """The numpy renderer, unless `gl` is asked for."""
    if name != "gl":
        return software.render
    from chipset.gl.context import NoOpenGlError, offscreen_context
    from chipset.gl.denise import ShaderRenderer

    try:
        return ShaderRenderer(offscreen_context()).render
    except NoOpenGlError as error:
        raise InputError(f"no OpenGL 3.3 here ({error}); --renderer software gives the same frame") from error
