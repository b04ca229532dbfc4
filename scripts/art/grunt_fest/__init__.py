"""Grunt Fest's ANSI art."""

from collections.abc import Iterator

from port.games.grunt_fest.screens.art import file_name
from port.toolkits.ansi.ans import write_ans
from scripts.art.grunt_fest.cards import paint_cards
from scripts.art.grunt_fest.title import paint_titles


def build() -> Iterator[tuple[str, bytes]]:
    for name, page in (*paint_titles(), *paint_cards()):
        yield file_name(name), write_ans(page)
