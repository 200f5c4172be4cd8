"""Why a game could not be played."""

from collections.abc import Iterator

from referee.rules.contract import contract_in_words
from referee.rules.errors import RefereeError
from referee.rules.profile import Profile, Rules


def check_playable(profile: Profile) -> None:
    """Refuse a game that no table could finish, giving every cause."""
    if problems := list(dict.fromkeys(_problems(profile))):
        raise RefereeError("unplayable", " ".join(problems), problems=problems)


def _problems(profile: Profile) -> Iterator[str]:
    settings = profile.settings
    if settings.min_players > settings.max_players:
        yield "The fewest players can't be more than the most."
        return
    for number in range(1, len(profile.rounds) + 1):
        yield from _hand_problems(profile.rules(number))


def _hand_problems(rules: Rules) -> Iterator[str]:
    settings = rules.settings
    needed = sum(slot.size for slot in rules.contract) + (settings.last_discard == "required")
    if settings.buys is not None:
        held = rules.deal + 1 + settings.buys * (1 + settings.extra_cards)
        if held < needed:
            yield (
                f"Round {rules.round} needs {needed} cards for "
                f"{contract_in_words(rules.contract)}, but a hand reaches only {held}."
            )
