"""Finding a round's rules by the words that players use."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from referee.rules.model.profile import Round, Rules
from referee.rules.model.setting_kinds import Topic
from referee.rules.model.settings import CARD_VALUES, OPENING, SETTINGS, WINNING, plain_settings
from referee.wording.book import rule_book
from referee.wording.questions import question_rules

LONGEST_SEARCH = 100
_MOST_FOUND = 6
# Players' words, and the rule book's word for each.
_ALSO_CALLED = {
    "wild": "joker wildcard deuce",
    "swap": "steal replace exchange reclaim trade retrieve substitute take back",
    "buy": "mayi purchase bought",
    "ace": "corner wrap wraparound around",
    "set": "book group kind triple trip trio",
    "run": "straight sequence flush",
    "down": "open opening",
    "lay": "add hit extend build layoff",
    "stock": "deck pile draw",
    "discard": "throw threw",
    "cost": "point worth value score count",
    "equal": "tie tied",
    "out": "float floating finish",
    "natural": "real",
    "contract": "need requirement",
    "deal": "dealt dealer",
    "side": "adjacent together",
    "left": "clockwise direction",
    "total": "winner win",
}
_SMALL_WORDS = (
    "a an the i you we my our can may do doe is are be it in on of to for if or and "
    "how what when who with"
)


class Found(NamedTuple):
    topic: Topic
    question: str  # empty for what holds in every game
    says: str
    setting: str
    assumed: bool


def search_rules(rules: Rules, typed: str) -> list[Found]:
    """The rules with most of the words come first, and a rare word counts for more."""
    text = typed[:LONGEST_SEARCH].lower()
    words = [word for word in _words(text) if word not in _SMALL_WORDS.split()]
    if not words and re.search(r"\bmay\W*i\b", text):  # the call for a buy
        words = ["mayi"]
    index = {rule: _words(f"{rule.question} {rule.says}") for rule in round_rules(rules)}
    scores = dict.fromkeys(index, 0.0)
    for word in words:
        meanings = {word} | {
            ours for ours, theirs in _ALSO_CALLED.items() if _has(theirs.split(), word)
        }
        for meaning in meanings:
            holders = [rule for rule, own in index.items() if _has(own, meaning)]
            for rule in holders:
                scores[rule] += 1 / len(meanings) + 1 / len(holders)
    best = sorted((rule for rule in index if scores[rule]), key=lambda rule: -scores[rule])
    return best[:_MOST_FOUND]


@lru_cache(maxsize=32)
def round_rules(rules: Rules) -> list[Found]:
    """Every rule that bears on this round, in the rule book's order."""
    assumed = frozenset(name for name in SETTINGS if rules.is_assumed(name))
    alone = replace(
        rules.profile,
        rounds=(Round(rules.contract, rules.deal),),
        settings=rules.settings,
        assumed=assumed,
    )
    own, plain = question_rules(rules), plain_settings(rules.settings)
    found = [
        Found(
            OPENING,
            "What is the contract?",
            f"{own['down']} Deal {rules.deal} cards each.",
            "",
            False,
        )
    ]
    for part in rule_book(alone).paragraphs:
        found += [Found(part.topic, "", part.always, "", False)] * bool(part.always)
        said = {sentence.setting: sentence.text for sentence in part.sentences}
        said |= {"values": own["score"]} if part.topic == CARD_VALUES else {}
        # That a bonus is not played is an answer too.
        said |= {
            name: SETTINGS[name].say(plain[name]) for name in part.unsaid if part.topic == WINNING
        }
        found += (
            Found(part.topic, SETTINGS[name].about.question, text, name, name in assumed)
            for name, text in said.items()
        )
    return found


def _words(text: str) -> list[str]:
    """In small letters and the singular."""
    return [re.sub(r"(?<=\w\w)s$", "", word) for word in re.findall(r"\w+", text.lower())]


def _has(words: list[str], wanted: str) -> bool:
    """A word that is still being typed, or that has an ending, counts too."""
    return any(
        word == wanted
        or (
            min(len(word), len(wanted)) > 2
            and (word.startswith(wanted) or re.fullmatch(f"{word}.?(ing|ed)", wanted))
        )
        for word in words
    )
