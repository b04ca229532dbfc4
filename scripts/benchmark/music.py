"""The processor time that music takes, and whether its thread keeps up while a computer thinks."""

import sys
import time
from threading import Event, Thread

from chipset.amiga.audio_filter import RATE
from port import games
from port.engine.host import MatchHost
from port.formats.module import read_module
from port.frontend.speaker import BUFFER_SECONDS, SWITCH_SECONDS
from port.resources import DATA
from port.toolkits.audio.mixer import player_of
from port.toolkits.audio.stream import Levels, sixteen_bit
from scripts.benchmark.measure import report

_PIECE_SECONDS, _SECONDS = BUFFER_SECONDS / 3, 20
"""pyglet asks for more when a third of its buffer has played, which leaves two thirds in which to make it."""


def _think(until: Event) -> None:
    while not until.is_set():
        host = MatchHost(games.rules_of("crush").start(1, ["expert"] * 3), games.opponents_of("crush"))
        while not until.is_set() and host.step():
            pass


def _piece_times(game: str, pause: float) -> list[float]:
    mixer, loaded = player_of(read_module((DATA / game / "music" / "title.mod").read_bytes()))
    mixer.play_music(loaded, repeats=True, start=10)
    times = []
    for _ in range(round(_SECONDS / _PIECE_SECONDS)):
        start = time.perf_counter()
        time.sleep(pause)
        sixteen_bit(mixer.render(round(_PIECE_SECONDS * RATE), Levels()))
        times.append(time.perf_counter() - start - pause)
    return times


def run() -> None:
    share = max(sum(_piece_times(path.parent.name, 0)) for path in DATA.glob("*/music")) / _SECONDS
    report("music: the share of a core, for the costliest title tune", f"{share:.1%}", "5%", share < 0.05)
    done, usual = Event(), sys.getswitchinterval()
    sys.setswitchinterval(SWITCH_SECONDS)
    (thinker := Thread(target=_think, args=(done,))).start()
    slowest, spare = max(_piece_times("crush", 0.02)), BUFFER_SECONDS - _PIECE_SECONDS
    done.set()
    thinker.join()
    sys.setswitchinterval(usual)
    name = "music: the slowest piece while a computer thinks"
    report(name, f"{1000 * slowest:.0f} ms", f"{1000 * spare:.0f} ms", slowest < spare)
