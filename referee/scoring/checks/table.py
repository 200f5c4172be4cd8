"""Checking what is put on the table, and the rulings saved beside it."""

from collections.abc import Iterable

from referee.errors import RefereeError, quoted
from referee.rules.checks.layoff import judge_layoff, placings
from referee.rules.checks.opening import judge_opening
from referee.rules.checks.swap import judge_swap, swaps
from referee.rules.checks.tabled import read_tabled
from referee.rules.model.card_text import check_hand_size, read_card, read_cards
from referee.rules.model.cards import MOST_CARDS, Card
from referee.rules.model.meld import Meld
from referee.rules.model.verdict import Opened, Verdict, copy_faults
from referee.scoring.checks.draft import Data, Draft
from referee.scoring.match import standing
from referee.scoring.sheet import RoundSheet, TabledMeld
from referee.scoring.table import plain_meld


def find_tabled(round: RoundSheet, meld_id: str) -> TabledMeld:
    for tabled in round.table:
        if tabled.id == meld_id:
            return tabled
    raise RefereeError("unknown_meld", f"Round {round.number} has no meld {quoted(meld_id)}.")


def check_open(draft: Draft) -> Data:
    """Without melds this only marks that the player has opened."""
    round = draft.played_round()
    seat = draft.seat_in(round, draft.request["player"])
    texts = draft.request.get("melds") or []
    if any(tabled.seat == seat for tabled in round.table) or (seat in round.opened and not texts):
        raise RefereeError("already_opened", f"{draft.sheet.name(seat)} has already opened.")
    _check_not_barred(draft, round, seat)
    check_hand_size(*texts)
    piles = [read_cards(text) for text in texts]
    melds: list[Meld] = []
    if piles:
        verdict = judge_opening(round.rules, piles)
        _object(draft, round, verdict, [card for pile in piles for card in pile])
        draft.settle_objections()
        # The opening's reading is kept, so a wild whose meaning is open must be declared first.
        melds = [read_tabled(round.rules, pile) for pile in piles]
    return {"round": round.number, "seat": seat, "melds": [plain_meld(meld) for meld in melds]}


def check_play(draft: Draft) -> Data:
    """A lay-off or a swap. `result` picks among several outcomes."""
    request, round = draft.request, draft.played_round()
    rules, card = round.rules, read_card(request["card"])
    tabled = find_tabled(round, request["meld"])
    seat = request.get("player") and draft.seat_in(round, request["player"])
    opened: Opened = "earlier" if not seat or seat in round.opened else "no"
    if request["type"] == "layoff":
        verdict = judge_layoff(rules, tabled.meld, card, opened)
        options = dict(placings(rules, tabled.meld, card))
    else:
        verdict = judge_swap(rules, tabled.meld, card, opened)
        options = {meld: card.bare for meld, _ in swaps(rules, tabled.meld, card)[0]}
    if not options:
        raise RefereeError("does_not_fit", " ".join(fault.message for fault in verdict.reasons))
    if len(tabled.meld.cards) >= MOST_CARDS:
        raise RefereeError("too_large", f"A meld has {MOST_CARDS} cards at most.")
    _check_not_barred(draft, round, seat)
    _object(draft, round, verdict, [card])
    result = _chosen(draft, list(verdict.melds or options))
    return {
        "round": round.number,
        "seat": seat,
        "meld": tabled.id,
        "card": str(options[result]),
        "before": plain_meld(tabled.meld),
        "after": plain_meld(result),
    }


def check_ruling(draft: Draft) -> Data:
    """A verdict to remember, as it was shown. It has no field for a hand."""
    request = draft.request
    piles = [read_cards(text, suits_needed=False) for text in request.get("cards") or []]
    return {
        "round": draft.round().number,
        "seat": draft.seat(request["player"]) if request.get("player") else None,
        "question": request["question"],
        "legal": request["legal"],
        "headline": request["headline"],
        "reasons": request.get("reasons") or [],
        "cards": [[str(card) for card in pile] for pile in piles],
    }


def check_overrule(draft: Draft) -> Data:
    entries, target = standing(draft.sheet.match.entries), draft.request["target"]
    if not any(entry.type == "ruling" and entry.key == target for entry in entries):
        raise RefereeError("unknown_entry", f"This match has no saved ruling {quoted(target)}.")
    if any(entry.type == "overrule" and entry.data["target"] == target for entry in entries):
        raise RefereeError("already_overruled", "The table has already overruled that.")
    return {"target": target, "note": " ".join((draft.request.get("note") or "").split())}


def _object(draft: Draft, round: RoundSheet, verdict: Verdict, added: Iterable[Card]) -> None:
    """Object to the verdict's faults, counting copies over the whole table instead."""
    new = [card.bare for card in added]
    lying = [card for tabled in round.table for card in tabled.meld.cards if card.bare in new]
    draft.object_to(fault for fault in verdict.reasons if fault.code != "too_many_copies")
    draft.object_to(copy_faults(round.rules, new + lying))


def _check_not_barred(draft: Draft, round: RoundSheet, seat: str | None) -> None:
    if why := draft.sheet.why_barred(round, seat):
        draft.object("barred", why)


def _chosen(draft: Draft, results: list[Meld]) -> Meld:
    if wanted := draft.request.get("result"):
        results = [meld for meld in results if meld.cards == read_cards(wanted)]
    if not results:
        raise RefereeError("does_not_fit", "That play can't leave the meld like that.")
    if len(results) > 1:
        message = f"This can make {' or '.join(map(str, results))}. Say which, as the result."
        raise RefereeError("ambiguous_meld", message)
    return results[0]
