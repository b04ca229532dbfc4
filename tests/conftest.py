import functools
import hashlib
import os

import pytest

# Software OpenGL offers 4.5 and would hide a shader that a Mac rejects.
os.environ.update(MESA_GL_VERSION_OVERRIDE="3.3", MESA_GLSL_VERSION_OVERRIDE="330")
pytest.register_assert_rewrite("tests.support")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test out of the real per-user folders."""
    folder = tmp_path / "home"
    monkeypatch.setenv("RASTERFRONT_HOME", str(folder))
    return folder


@pytest.fixture(scope="session", autouse=True)
def cached_password_hashes():
    """scrypt is slow on purpose, and a whole game asks for the same password at every turn."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(hashlib, "scrypt", functools.cache(hashlib.scrypt))
        yield


@pytest.fixture(scope="session")
def shaders():
    from chipset.gl.context import NoOpenGlError, offscreen_context
    from chipset.gl.renderer import Renderer
    from tests.support.needs import missing

    try:
        context = offscreen_context()
    except NoOpenGlError as error:
        missing(f"OpenGL 3.3 ({error})")
    return Renderer(context)


@pytest.fixture(scope="session")
def shader(shaders):
    def render(scan):
        with shaders.context:
            return shaders.amiga.render(scan)

    return render


@pytest.fixture
def cli(capsys):
    """Runs the command line in this process, and returns its status, output and errors."""
    from port.cli.main import main

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def refused(cli):
    """Runs a command that must fail with status 2 and one line, and returns that line."""

    def run(*arguments):
        status, _, errors = cli(*arguments)
        assert status == 2
        assert errors.count("\n") == 1
        return errors

    return run


@pytest.fixture
def confined_files(tmp_path, monkeypatch):
    """For random input, which types any path at all: whatever is chosen becomes one temporary file."""
    from port.toolkits.intuition import file_requester, save_requesters

    def choose_file(*arguments):
        chosen = yield from file_requester.choose_file(*arguments)
        return chosen and tmp_path / "chosen.json"

    monkeypatch.setattr(save_requesters, "choose_file", choose_file)


@pytest.fixture
def toy():
    """Registers the toy game for one test, and returns its name."""
    from port import games

    name = games.register("tests.support.toy_game").name
    yield name
    del games.DESCRIPTIONS[name], games.PACKAGES[name]
