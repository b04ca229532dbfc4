"""Grunt Fest (1994): a card game of two mechanised platoons, from the days of BBS doors."""
