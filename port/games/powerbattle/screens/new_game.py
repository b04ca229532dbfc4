"""The new-game screen: the map, who plays each seat, and the way to the terms and rules."""

from collections.abc import Callable
from pathlib import Path

from port.engine.contract import Controller
from port.engine.passwords import Password
from port.errors import InputError, printable
from port.games.powerbattle.description import DESCRIPTION
from port.games.powerbattle.maps.generator import MapParameters
from port.games.powerbattle.rules.rule_sets import RULE_SETS
from port.games.powerbattle.rules.setup import (
    NO_CHOICES,
    GameSetup,
    TermChoices,
    default_options_for,
    usual_names,
)
from port.games.powerbattle.rules.terms import NO_HANDICAP
from port.games.powerbattle.rules.tiles import Tiles
from port.games.powerbattle.screens import dialogs
from port.games.powerbattle.screens.display import GameDisplay
from port.games.powerbattle.screens.map_choice import MapPreview, choose_parameters, generated
from port.games.powerbattle.screens.map_files import choose_map
from port.games.powerbattle.screens.scenario_choice import LEVELS
from port.games.powerbattle.screens.set_up_requesters import (
    EXPLANATIONS,
    TermSettings,
    choose_options,
    choose_terms,
    draw_seat,
)
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.gadgets import Cycle, Gadget, Toggle
from port.toolkits.intuition.requester import Requester, button_row
from port.toolkits.program import Flow

_CONTROLLERS: tuple[Controller, ...] = "human", *LEVELS
_CHOICES = *(each.capitalize() for each in _CONTROLLERS), "Empty"
_ROWS = 6
_SEAT = "Who has this seat: a human at this keyboard, or a computer, which has no bonus and does not cheat."


class NewGameScreen:
    """The requester in which a new game's seats, map and rules are chosen."""

    def __init__(
        self,
        display: GameDisplay,
        maps: Path,
        map_seed: int,
        try_out: Callable[[GameSetup], str],
        rules: str = "program",
        choices: TermChoices = NO_CHOICES,
    ) -> None:
        """`try_out` says how many cities a set-up would have, or raises InputError if it cannot be played.

        The rule set with the name `rules`, and the `choices`, are offered first.
        """
        self._display, self._maps, self._try_out = display, maps, try_out
        self._preview = preview = MapPreview(display)
        count = len(choices.teams or choices.handicaps or (0, 0))
        first = ["Human", *["Normal"] * (count - 1), *["Empty"] * (8 - count)]
        self._seats = [
            Cycle(
                preview.row(1 + seat // 2, _ROWS, 17 + 100 * (seat % 2), 78), _CHOICES, _CHOICES.index(choice)
            )
            for seat, choice in enumerate(first)
        ]
        self._default = Toggle(preview.row(5, _ROWS, 0, 66), "Default", True, hotkey="d")
        self._generate = Toggle(preview.row(5, _ROWS, 70, 75), "Generate", hotkey="g")
        self._file = Toggle(preview.row(5, _ROWS, 149, 46), "File", hotkey="f")
        labels = [f"The {name}'s rules" for name in RULE_SETS]
        self._rule_set = Cycle(preview.row(0, _ROWS, 0, 195), labels, list(RULE_SETS).index(rules))
        buttons = button_row(preview.area, ("Start", "Terms", "Rules", "Cancel"))
        self._start, self._terms, self._rules, self._cancel = buttons
        self._start.hotkey, self._terms.hotkey, self._rules.hotkey = "s", "t", "r"
        self._teams = dict(zip(self._seats, choices.teams or (), strict=False))
        self._handicaps = dict(zip(self._seats, choices.handicaps or (), strict=False))
        self._turn_limit, self._city_share = choices.turn_limit or 0, choices.city_share or 0
        self._source: Gadget = self._default
        self._parameters = MapParameters(map_seed)
        self._tile_map = display.assets.map
        self._name = "The default map"
        self._options = default_options_for(self._tile_map)
        self._setup: GameSetup | None = None
        self._outcome = ""

    @property
    def _taken(self) -> list[Cycle]:
        """The gadgets of the seats that are not empty."""
        return [seat for seat in self._seats if seat.index < len(_CONTROLLERS)]

    @property
    def _term_settings(self) -> TermSettings:
        teams = [self._teams.get(seat, 0) for seat in self._taken]
        handicaps = [self._handicaps.get(seat, NO_HANDICAP) for seat in self._taken]
        return TermSettings(teams, handicaps, self._turn_limit, self._city_share)

    @property
    def _explanations(self) -> dict[Gadget, str]:
        return {
            self._rule_set: EXPLANATIONS["Rules"],
            **dict.fromkeys(self._seats, _SEAT),
            self._default: "Play on the default map. It is large, and a war on it is long.",
            self._generate: "Make a map of any size and style, with a fair share for each player.",
            self._file: "Play on a map from the editor, or from the original game.",
            self._terms: "Teams, handicaps, a turn limit, and a share of the cities that wins.",
            self._rules: "The number of cities, the starting tech, and how fast units unlock and build.",
        }

    def _use_map(self, source: Gadget, tile_map: Tiles, name: str) -> None:
        if (usual := default_options_for(tile_map)) != default_options_for(self._tile_map):
            self._options = self._options._replace(
                coastal_cities=usual.coastal_cities,
                mainland_cities=usual.mainland_cities,
                starting_cities=usual.starting_cities,
            )
        self._source, self._tile_map, self._name = source, tile_map, name

    def _check_setup(self) -> None:
        """Try the set-up that Start would begin with, so that what is wrong with it shows at once."""
        controllers = [_CONTROLLERS[seat.index] for seat in self._taken]
        self._setup, self._outcome = None, "A game needs two players. Click a seat to fill it."
        if len(controllers) in DESCRIPTION.seat_counts:
            self._parameters = self._parameters._replace(players=len(controllers))
            if self._source is self._generate:
                name = f"{self._parameters.style.capitalize()} from seed {self._parameters.seed}"
                self._use_map(self._generate, generated(self._parameters), name)
            names, choices = usual_names(controllers), TermChoices(*self._term_settings)
            tables, rules = self._display.assets.tables, list(RULE_SETS.values())[self._rule_set.index]
            setup = GameSetup(
                names, controllers, tables, self._tile_map, self._options, rules, choices=choices
            )
            try:
                self._outcome, self._setup = self._try_out(setup), setup
            except InputError as error:
                is_one_team = len(teams := set(self._term_settings.teams)) == 1 and teams != {0}
                remedy = (
                    "Change that under Terms."
                    if is_one_team
                    else "Choose another map, or add cities under Rules."
                )
                self._outcome = f"{error} {remedy}"
        self._start.enabled = self._setup is not None
        for source in (self._default, self._generate, self._file):
            source.on = source is self._source

    def _decorate(self, canvas: Canvas, explanation: str) -> None:
        taken, (height, width) = self._taken, self._tile_map.shape
        about_map = f"{self._name[:44]}, {width} x {height}."
        self._preview.draw(canvas, self._tile_map, f"{self._outcome}\n{explanation or about_map}")
        for seat in self._seats:
            draw_seat(canvas, self._display, seat, taken.index(seat) if seat in taken else None)

    def _use_gadget(self, gadget: Gadget) -> Flow[None]:
        display = self._display
        if gadget is self._default:
            self._use_map(gadget, display.assets.map, "The default map")
        elif gadget is self._generate:
            if parameters := (yield from choose_parameters(display, self._parameters, ask_players=False)):
                self._parameters = parameters
                self._use_map(gadget, generated(parameters), "A generated map")
        elif gadget is self._file:
            if opened := (yield from choose_map(display.desktop, self._maps)):
                self._use_map(gadget, opened.design.tile_map, printable(opened.path.name))
        elif gadget is self._terms:
            if terms := (yield from choose_terms(display, self._term_settings)):
                self._teams |= zip(self._taken, terms.teams, strict=True)
                self._handicaps |= zip(self._taken, terms.handicaps, strict=True)
                self._turn_limit, self._city_share = terms.turn_limit, terms.city_share
        elif gadget is self._rules:
            self._options = (yield from choose_options(display.desktop, self._options)) or self._options

    def run(self) -> Flow[tuple[GameSetup, dict[int, Password]] | None]:
        """Return the set-up and the passwords by seat, or None if the player cancels."""
        desktop = self._display.desktop
        sources = self._default, self._generate, self._file
        gadgets = [
            self._rule_set,
            *self._seats,
            *sources,
            self._start,
            self._terms,
            self._rules,
            self._cancel,
        ]
        box: Requester = Requester(
            desktop,
            "NEW GAME",
            self._preview.area,
            gadgets,
            accept=self._start,
            cancel=self._cancel,
            decorate=lambda canvas: self._decorate(canvas, box.explanation),
        )
        box.explanations = self._explanations
        with box:
            while True:
                self._check_setup()
                gadget = yield from box.wait()
                if gadget is self._cancel:
                    return None
                if gadget is self._start and self._setup:
                    if chosen := (yield from dialogs.ask_names_and_passwords(desktop, self._setup)):
                        return chosen
                else:
                    yield from self._use_gadget(gadget)
