"""The requester in which a city's product is chosen, with the figures of the one that is selected."""

from chipset.geometry import Rect
from port.games.powerbattle.rules import production
from port.games.powerbattle.rules.orders import Produce
from port.games.powerbattle.rules.state import Unit
from port.games.powerbattle.rules.tables import BattleType, UnitType
from port.games.powerbattle.rules.world import World
from port.games.powerbattle.screens import colours, sheets
from port.games.powerbattle.screens.display import GameDisplay
from port.games.powerbattle.screens.icons import icon_image, overlay_image
from port.games.powerbattle.screens.model.map_contents import Icon
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.list_gadget import ListGadget
from port.toolkits.intuition.requester import TOP, Requester, button_row, centred
from port.toolkits.intuition.text import own_typeface
from port.toolkits.program import Flow

_WIDTH, _CARD = 308, 19
_MENDING = "A city is repaired only while it makes nothing.", "Choose a product again when it is whole."


def _figures(stats: UnitType) -> tuple[str, str]:
    """A type's main figures, in two lines."""
    extras = {"fuel": stats.fuel, "strike range": stats.reach}
    first = f"HP {stats.hits}, MP {stats.moves}, sees {stats.vision}"
    against = (f"{each.name.lower()} {stats.attack[each]}/{stats.defence[each]}" for each in BattleType)
    return first + "".join(f", {name} {n}" for name, n in extras.items() if n), "Att/def " + " ".join(against)


def choose_product(display: GameDisplay, world: World, city: Unit) -> Flow[Produce | None]:
    """Ask what a city should make. Returns the order, or None if the player cancels."""
    desktop, types, kinds = display.desktop, world.state.tables.units, [0, *production.products(world, city)]
    rows, ways_out = [("Nothing: mend the city", "")], production.ways_out(world, city)
    for kind in kinds[1:]:
        left = production.turns_to_make(world, city, kind)
        name = types[kind].name if types[kind].movement & ways_out else f"{types[kind].name} (shut in)"
        if kind in production.just_unlocked(world, city.owner):
            name += " (new)"
        rows.append((name, f"{left} turns" if left > 1 else "1 turn"))
    height = min(TOP + 52 + _CARD + 12 * max(len(rows), 3), desktop.rect.height - 4, 400)
    area, card = centred(desktop, _WIDTH, height), Rect(10, height - 40 - _CARD, _WIDTH - 20, _CARD)
    first = kinds.index(city.product) if city.product in kinds[1:] else min(len(kinds) - 1, 1)
    listing = ListGadget(Rect(10, TOP, card.width, card.y - TOP - 4), rows, first)
    accept, cancel = button_row(area, ("OK", "Cancel"))

    def decorate(canvas: Canvas) -> None:
        kind = kinds[listing.selected or 0]
        canvas.fill(card, colours.NAVY)
        canvas.draw(card.x + 3, card.y + 3, *overlay_image(display.assets, sheets.BLUE_SLOT))
        canvas.draw(
            card.x + 3, card.y + 3, *icon_image(display.assets, Icon(kind or city.kind, (city.owner,)))
        )
        for row, line in enumerate(_figures(types[kind]) if kind else _MENDING):
            place = Rect(card.x + 21, card.y + 2 + 8 * row, card.width - 22, 7)
            canvas.text(place, line, own_typeface("narrow/7"), colours.SKY)

    gadgets, title = (listing, accept, cancel), f"{city.name} makes"
    with Requester(desktop, title, area, gadgets, accept=accept, cancel=cancel, decorate=decorate) as box:
        box.focus = listing
        accepted = yield from box.accepted()
    return Produce(city.number, kinds[listing.selected or 0]) if accepted else None
