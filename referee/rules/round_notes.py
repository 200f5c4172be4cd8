"""What is special about one round, for the table to see at a glance."""

from referee.rules.profile import Profile, Rules
from referee.rules.profile_data import setting_values
from referee.rules.questions import QUESTIONS, statement
from referee.rules.setting_fields import plain_value


def round_notes(rules: Rules) -> list[str]:
    """A sentence for each setting in which this round differs from the game at large."""
    usual = rules.profile.settings
    return [
        question.say(plain_value(name, getattr(rules.settings, name)))
        for name, question in QUESTIONS.items()
        if getattr(rules.settings, name) != getattr(usual, name)
    ]


def changes_between(old: Profile, new: Profile) -> list[str]:
    """A sentence for each setting that the new profile changes."""
    before = setting_values(old)
    return [
        statement(key, value)
        for key, value in setting_values(new).items()
        if key != "values" and before.get(key) != value
    ]
