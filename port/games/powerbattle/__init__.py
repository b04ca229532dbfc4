"""PowerBattle (Timo Suoranta, 1995): a war game on a hex map that wraps."""
