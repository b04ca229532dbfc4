"""The ways from the title, or from the flags of `play`, into a new game."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from port.engine.contract import Controller
from port.engine.loaded import LoadedGame
from port.engine.session import GameSession
from port.errors import InputError
from port.games.powerbattle.description import SCENARIOS
from port.games.powerbattle.rules.game import PowerBattle
from port.games.powerbattle.rules.setup import NO_CHOICES, TermChoices, new_world
from port.games.powerbattle.rules.tables import own_tables
from port.games.powerbattle.rules.views import View, view_of
from port.games.powerbattle.rules.world import World
from port.games.powerbattle.screens.display import GameDisplay
from port.games.powerbattle.screens.map_choice import SEEDS
from port.games.powerbattle.screens.new_game import NewGameScreen
from port.games.powerbattle.screens.scenario_choice import ScenarioList, choose_quick_battle
from port.games.powerbattle.setups import flags, library
from port.games.powerbattle.setups.deployment import deploy
from port.games.powerbattle.setups.quick_battle import quick_battle
from port.games.powerbattle.setups.rematch import rematch
from port.games.powerbattle.setups.scenario import Scenario
from port.toolkits.launch import Launch
from port.toolkits.program import Flow

NewGame = LoadedGame[PowerBattle]


def _game_of(world: World) -> NewGame:
    return LoadedGame(PowerBattle(world), {})


class NewGames:
    """Makes each kind of new game. Each requester returns None if it is cancelled."""

    def __init__(self, launch: Launch, session: GameSession, display: GameDisplay) -> None:
        self._launch, self._session, self._display = launch, session, display
        self._maps, self._rules = launch.edits / "maps", launch.options.get("rules", "program")

    def from_flags(self) -> NewGame | None:
        """The game that the command line asks for at once, if any. Raises InputError for flags that clash."""
        launch, options = self._launch, self._launch.options
        if launch.load and (given := [name for name in (*flags.SOURCES, *flags.TERMS) if name in options]):
            raise InputError(f"--{given[0]} is for a new game, so it cannot go with --load")
        flags.check_one_source(options)
        if launch.game or not options.keys() & set(flags.SOURCES):
            return None
        if "tutorial" in options:
            if given := [name for name in flags.TERMS if name in options]:
                raise InputError(f"--tutorial has its own terms, so it cannot go with --{given[0]}")
            return self.lesson(1)
        seats: list[Controller] = ["human"]
        seats.extend("normal" for _ in range(1, flags.seats_meant(options)))
        make = flags.world_maker(options, self._display.assets.tables)
        return _game_of(make(self._session.seed, seats if "quick" in options else ()))

    def _deploy(
        self, scenario: Scenario, controllers: Sequence[Controller], choices: TermChoices = NO_CHOICES
    ) -> World:
        tables = library.tables_for(scenario, self._display.assets.tables)
        return deploy(scenario, self._session.seed, tables, controllers, choices)

    def _try_out(self, scenario: Scenario, controllers: Sequence[Controller]) -> View:
        seat = controllers.index("human") if "human" in controllers else 0
        return view_of(self._deploy(scenario, controllers), seat)

    def custom(self) -> Flow[NewGame | None]:
        seed, choices = self._session.seed, flags.term_choices(self._launch.options)
        screen = NewGameScreen(
            self._display,
            self._maps,
            seed % SEEDS,
            lambda setup: new_world(seed, setup)[1],
            self._rules,
            choices,
        )
        if not (chosen := (yield from screen.run())):
            return None
        setup, passwords = chosen
        return LoadedGame(PowerBattle(new_world(seed, setup)[0]), passwords)

    def quick_battle(self) -> Flow[NewGame | None]:
        make = partial(quick_battle, rules=self._rules)
        chosen = yield from choose_quick_battle(self._display, make, self._session.seed, self._try_out)
        return _game_of(self._deploy(*chosen)) if chosen else None

    def scenario(self, first: str = "") -> Flow[NewGame | None]:
        """`first` names the one of ours that is selected to begin with."""
        ours = [library.own_scenario(name) for name in SCENARIOS]
        listing = ScenarioList(self._display, "SCENARIOS", ours, self._try_out, self._maps)
        chosen = yield from listing.run(list(SCENARIOS).index(first) if first else 0)
        return _game_of(self._deploy(*chosen)) if chosen else None

    def tutorial(self) -> Flow[NewGame | None]:
        lessons = library.lessons()
        chosen = yield from ScenarioList(self._display, "TUTORIAL", lessons, self._try_out, None).run()
        return self.lesson(lessons.index(chosen.scenario) + 1) if chosen else None

    def lesson(self, number: int) -> NewGame:
        """The tutorial's lesson with this number, from 1."""
        world = deploy(library.lessons()[number - 1], self._session.seed, own_tables())
        world.state.terms = replace(world.state.terms, lesson=number)
        return _game_of(world)

    def rematch(self, ended: NewGame) -> Flow[NewGame | None]:
        """The same game again. One that has not kept its start leads to the new-game screen."""
        if ended.game.state.history is None:
            return (yield from self.custom())
        return LoadedGame(PowerBattle(rematch(ended.game.state, self._session.seed)), ended.passwords)
