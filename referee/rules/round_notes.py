"""What is special about one round, for the table to see at a glance."""

from referee.rules.profile import Rules
from referee.rules.questions import QUESTIONS
from referee.rules.setting_fields import plain_value


def round_notes(rules: Rules) -> list[str]:
    """A sentence for each setting in which this round differs from the game at large."""
    usual = rules.profile.settings
    return [
        question.say(plain_value(name, getattr(rules.settings, name)))
        for name, question in QUESTIONS.items()
        if getattr(rules.settings, name) != getattr(usual, name)
    ]
