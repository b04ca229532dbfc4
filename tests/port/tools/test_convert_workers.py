"""A batch on several processes is the same as on one."""

import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

from port import workers
from port.formats.ilbm import write_ilbm
from tests.support.iff import lha, powerpacked, random_picture, zipped
from tests.support.needs import ROOT

SPAWNING = "import port.workers; port.workers.can_fork = lambda: False; "
ON_POSIX = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def started(prelude, *arguments, **options):
    """The command in a process of its own, since one with pytest's threads would not fork."""
    code = prelude + "import sys; from port.cli.main import main; sys.exit(main())"
    command = [sys.executable, "-c", code, "convert", *map(str, arguments)]
    return subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)


def test_outputs_messages_and_status_are_those_of_one_process(tmp_path):
    one, two, three = (write_ilbm(random_picture(seed, 3)) for seed in range(3))
    files = {f"{number}": one for number in range(12)} | {
        "broken": one[:30],
        "cut": one[:-9],
        "text": b"text",
    }
    files["a.zip"] = zipped({"same": one, "SAME": two, "in.lha": lha({b"deep": three})})
    files |= {"picture.pp": powerpacked(two), "text.pp": powerpacked(b"text")}
    files["lha.pp"] = powerpacked(lha({b"inner": three}))
    (tmp_path / "in").mkdir()
    for name, data in files.items():
        (tmp_path / "in" / name).write_bytes(data)
    out, results = tmp_path / "out", []
    for prelude, jobs in ("", 1), ("", 3), (SPAWNING, 2):
        out.mkdir()
        (out / "7.png").write_text("mine")
        process = started(prelude, tmp_path / "in", "-o", out, "--jobs", jobs)
        messages = process.communicate(timeout=120)
        written = {
            path.relative_to(out).as_posix(): path.read_bytes() for path in out.rglob("*.*") if path.is_file()
        }
        results.append((process.returncode, messages, written))
        shutil.rmtree(out)
    assert results[0] == results[1] == results[2]
    status, (output, _), written = results[0]
    assert (status, output.splitlines()[-1]) == (2, b"17 converted, 2 failed, 2 of other kinds passed over")
    assert written["lha.pp/inner.png"] == written["a.zip/in.lha/deep.png"] != written["picture.pp.png"]


@ON_POSIX
@pytest.mark.parametrize("prelude", ["", SPAWNING], ids=["fork", "spawn"])
def test_ctrl_c_ends_every_process_quietly_and_leaves_only_whole_files(tmp_path, prelude):
    (tmp_path / "a").write_bytes(write_ilbm(random_picture(1, 8, 200, 60)))
    out, options = tmp_path / "out", ("--colours", "ham6", "--jobs", 2)
    process = started(prelude, *[tmp_path / "a"] * 900, "-o", out, *options, start_new_session=True)
    while process.poll() is None and not any(out.glob("*.ilbm")):
        time.sleep(0.02)
    os.killpg(process.pid, signal.SIGINT)
    errors = process.communicate(timeout=120)[1]  # it returns when no worker holds the pipes
    assert process.returncode == 130
    assert all(b"warning: " in line for line in errors.splitlines())
    assert len({path.read_bytes() for path in out.iterdir()}) == 1
    assert len(list(out.iterdir())) < 900


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
def test_work_is_shared_and_what_a_worker_fails_at_is_done_again_here():
    code = """if True:
        import os
        from port.workers import ordered_map
        parent = os.getpid()
        def work(number):
            if number == 3 and os.getpid() != parent:
                os._exit(1)
            return [number + 0 // (number - 6), os.getpid() == parent]
        for result in ordered_map(work, range(9), 2):
            print(*result)
    """
    result = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert result.stdout.splitlines() == [f"{number} {number == 3}" for number in range(6)]
    assert result.stderr.count("Traceback") == result.stderr.count("ZeroDivisionError") == 1


def test_a_short_batch_stays_in_one_process():
    assert list(workers.ordered_map(lambda _: os.getpid(), range(3))) == [os.getpid()] * 3
