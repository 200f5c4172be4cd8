"""Hands too large for brute force, made by playing legal moves: the search must find a way out."""

from random import Random

from referee.rules.checks.layoff import fits, layoff_turn_faults, placings
from referee.rules.checks.opening import judge_opening
from referee.rules.checks.swap import swap_turn_faults, swaps, wild_fate
from referee.rules.model.cards import JOKER
from referee.rules.model.contract import Slot
from referee.rules.rulings.out import judge_out
from tests.rules.solver.deals import Dealer, builtin_rounds, random_rules
from tests.rules.solver.replay import check_way_out
from tests.support.samples import sample

CONTRACTS = ["2S3", "S3+R4", "2R4", "2S3+R4", "S3+2R4", "3R4", "4S3", "4R3", "S5+R5+S2"]


def an_opening(rng, rules, dealer):
    longer = [0, 0, 1, 3] if rules.settings.opening_sizes == "at_least" else [0]
    for _ in range(8):
        melds = [
            dealer.meld(Slot(kind, size + rng.choice(longer))) for kind, size in rules.contract
        ]
        if all(melds) and judge_opening(rules, [meld.cards for meld in melds]).legal:
            return melds
        dealer.pack.update(card.bare for meld in melds if meld for card in meld.cards)
    return None


def planted(rng, rules, opened):
    """A hand and a table, or None if the random moves came to nothing."""
    dealer, settings = Dealer(rng, rules), rules.settings
    table = dealer.table(rng.randrange(8))
    opening = an_opening(rng, rules, dealer) if opened == "no" else []
    if opening is None:
        return None
    hand = [card.bare for meld in opening for card in meld.cards]
    melds, freed, now = table + opening, [], "this_turn" if opening else opened
    for _ in range(rng.randrange(24) if melds and not (opening and settings.whole_hand) else 0):
        place = rng.randrange(len(melds))
        meld = melds[place]
        swapping = meld.wilds and rng.random() < 0.4 and not swap_turn_faults(rules, meld, now)
        faces = meld.wilds if swapping else [laid for _, laid in placings(rules, meld, JOKER)]
        if not faces or (not swapping and layoff_turn_faults(rules, now)):
            continue
        reuse = freed and not swapping
        face = JOKER if meld.rankless else rng.choice(faces).face
        card = freed[-1] if reuse else dealer.card_for(face)
        if card and swapping and (results := swaps(rules, meld, card)[0]):
            melds[place], wild = rng.choice(results)
            freed += [wild] * (wild_fate(rules, meld) != "slides")
            hand.append(card.bare)
        elif card and not swapping and (results := fits(rules, meld, card)[0]):
            melds[place] = rng.choice(results)
            hand += [card.bare] * (not reuse)
            freed = freed[:-1]
    if settings.last_discard == "required" or (settings.last_discard == "optional" and not hand):
        cards = [c for c in dealer.pack if settings.discard_wilds or c not in rules.wilds]
        hand.append(dealer.take(rng.sample(cards, len(cards))))
    return None if freed or not hand else (hand, table)


def finds_the_way(rng, rules, opened):
    position = planted(rng, rules, opened)
    if position:
        verdict = judge_out(rules, *position, opened)
        assert verdict.legal
        check_way_out(rules, *position, opened, verdict)
    return bool(position)


def test_a_planted_way_out_is_found_in_every_builtin_round():
    rng = Random(6)
    cases = [(rules, opened) for rules in builtin_rounds() for opened in ("no", "earlier")]
    assert sum(finds_the_way(rng, *case) for case in cases * sample(2)) > sample(130)


def test_a_planted_way_out_is_found_under_house_rules():
    rng = Random(7)
    turns = ["no", "no", "no", "this_turn", "earlier"] * sample(40)
    found = sum(finds_the_way(rng, random_rules(rng, CONTRACTS), turn) for turn in turns)
    assert found > sample(75)
