import gzip
import json
import shutil

import pytest

from port.formats.ilbm import write_ilbm
from port.formats.virtual_paths import locate
from port.tools.names import safe_filename
from tests.support.iff import lha, random_picture, zipped
from tests.support.needs import reference
from tests.support.pictures import read_rgb


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def test_a_path_leads_through_a_zip_and_a_gzipped_disk_in_any_case(tmp_path):
    disk = reference("iff/archives/repacked_ofs.adf")
    (tmp_path / "all.bin").write_bytes(zipped({"Disks/One": gzip.compress(disk.read_bytes())}))
    assert locate(tmp_path / "all.bin/disks/ONE/pics/MÄRCHEN").read() == locate(disk / "Pics/Märchen").read()


def test_extract_stays_in_its_folder_and_replaces_nothing(cli, tmp_path):
    out, elsewhere = tmp_path / "deep" / "out", tmp_path / "elsewhere"
    out.mkdir(parents=True)
    elsewhere.mkdir()
    (out / "link").symlink_to(elsewhere)
    (out / "mine").write_bytes(b"mine")
    names = [
        "../../up",
        "/root",
        "a\\..\\..\\b",
        "link/file",
        "mine",
        "Twin",
        "twin",
        "twin/x",
        "bell\x1b[2J",
        "n" * 300,
    ]
    (tmp_path / "a.zip").write_bytes(zipped({name: f"member {n}".encode() for n, name in enumerate(names)}))
    status, output, _ = cli("extract", tmp_path / "a.zip", "-o", out)
    written = files_in(out)
    assert (status, written["mine"]) == (0, b"mine")
    assert sorted(written.values()) == [*(f"member {n}".encode() for n in range(10)), b"mine"]
    assert len(files_in(tmp_path)) == len(written) + 1
    assert "renamed mine to mine-2" in output
    assert "\x1b" not in output
    cli("extract", tmp_path / "a.zip", "-o", out)
    assert files_in(out) == written


@pytest.mark.parametrize(
    ("name", "safe"),
    [
        ("AUX.iff", "AUX_.iff"),
        ("aux.", "aux_"),
        ("conin$", "conin$_"),
        ("what?", "what_"),
        ("a\\b", "a_b"),
        ("end.", "end"),
        ("...", "_"),
        ("..", "___"),
        ("Märchen", "Märchen"),
    ],
)
def test_names_that_windows_cannot_hold(name, safe):
    assert safe_filename(name, windows=True) == safe


@pytest.mark.parametrize(
    ("name", "safe"),
    [
        ("AUX?.", "AUX?."),
        ("..", "___"),
        ("a/b\x9b\x1b", "a_b__"),
        ("M\udce4r", "M?r"),
        ("é" * 150, "é" * 100),
    ],
    ids=range(5),
)
def test_names_that_no_system_should_hold(name, safe):
    assert safe_filename(name, windows=False) == safe


def test_a_bad_member_is_reported_and_the_rest_are_extracted(cli, tmp_path):
    data = lha({b"one": b"first", b"Dir\\two\0a comment": b"second"}).replace(b"first", b"fixst")
    (tmp_path / "a").write_bytes(data)
    status, _, errors = cli("extract", tmp_path / "a", "-o", tmp_path / "out")
    assert (status, files_in(tmp_path / "out")) == (2, {"Dir/two": b"second"})
    assert "a/one: damaged: it fails its CRC check" in errors


def nested(depth):
    return zipped({"in": nested(depth - 1)}) if depth else write_ilbm(random_picture(1, 1))


@pytest.mark.parametrize(
    ("content", "inside", "cause"),
    [
        (b"DMS!" + bytes(99), "", "damaged: none of the DMS archive's tracks"),
        (b"LZX\0" + bytes(99), "", "unsupported: an LZX archive; unpack it with `unar"),
        (b"CAPS" + bytes(99), "", "unsupported: an IPF disk image; make an ADF"),
        (bytes(901_120), "", "no AmigaDOS file system"),
        (b"DOS\0" + bytes(901_116), "", "no AmigaDOS file system"),
        (b"DOS\0" + bytes(5000), "", "damaged: the disk image is cut short"),
        (zipped({"a": b"a"})[:-9], "", "damaged: the ZIP archive"),
        (lha({b"a": b"a"}, claimed=2**31), "", "over the limit of 64 MB"),
        (lha({b"%d" % n: b"a" for n in range(9)}, claimed=60 * 2**20), "", "over the limit of 256 MB"),
        (lha({b"%d" % n: b"" for n in range(10_001)}), "", "10,000 members"),
        (gzip.compress(bytes(65 * 2**20), 1), "", "over the limit"),
        (nested(6), "/in" * 6, "nested over the limit"),
        (nested(1), "/out", "No such file"),
        (b"PP20\x09\x0a\x0c\x0d" + bytes(20) + b"\0\x10\0\0", "", "damaged: its PowerPacker data"),
        (b"FORM\0\0\0\4SMUS", "", "unsupported: an IFF file of type SMUS"),
        (b"", "", "empty"),
    ],
    ids=range(16),
)
def test_what_cannot_be_read_is_named(refused, tmp_path, content, inside, cause):
    (tmp_path / "file").write_bytes(content)
    error = refused("info", f"{tmp_path}/file{inside}")
    assert cause in error
    assert str(tmp_path / "file") in error


def test_info_lists_an_archive(cli):
    facts = json.loads(cli("info", reference("iff/archives/aminet_wbfont.lha"), "--json")[1])
    assert {"name": "fonts/wbfont_prop/8", "kind": "font size"} in facts["members"]


def test_originals_are_used_from_an_archive_and_can_be_imported(cli, tmp_path, home):
    fonts = reference("iff/fonts")
    members = {
        b"SF\\Fonts\\Moose.font": (fonts / "Jubilee.font").read_bytes(),
        b"SF\\Fonts\\moose\\14": (fonts / "Jubilee/14").read_bytes(),
    }
    (tmp_path / "sf.lha").write_bytes(lha(members))
    (tmp_path / "script").write_text(f"key enter\nshot {tmp_path / 'shot.png'}")

    def shot(*more):
        status, output, _ = cli(
            "play", "steel-fortress", "--seed", 1, "--headless", "--script", tmp_path / "script", *more
        )
        assert status == 0
        assert ("the display font is" in output) == bool(more)
        return read_rgb(tmp_path / "shot.png").tobytes()

    ours, theirs = shot(), shot("--assets", tmp_path / "sf.lha")
    assert "no moose.font was found" in cli("import", fonts)[1]
    assert shot() == ours != theirs
    output = cli("import", tmp_path / "sf.lha")[1]
    assert "steel-fortress: the display font is" in output
    assert "still ours: the maps, pictures and sounds" in output
    (tmp_path / "sf.lha").unlink()
    assert shot() == theirs
    shutil.rmtree(home / "assets")
    assert shot() == ours
