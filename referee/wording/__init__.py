"""The rule book, the change log, headlines and results, in players' words."""
