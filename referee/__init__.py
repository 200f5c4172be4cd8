"""Rummy Referee: a score keeper and referee for Contract Rummy games."""
