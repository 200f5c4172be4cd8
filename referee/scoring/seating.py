"""Who sits where, who plays each round, and who deals it."""

from referee.scoring.match import Entry
from referee.scoring.sheet import RoundSheet, Sheet


def seat_players(sheet: Sheet, entries: list[Entry]) -> None:
    """Fill in the sheet's seats, and each round's players and dealer."""
    for entry in entries:
        _mark_absences(sheet, entry)
    moves = [entry for entry in entries if entry.type in ("join", "seats")]
    order = _order(sheet, moves, len(sheet.rounds))
    sheet.seats = order + [seat for seat in sheet.seats if seat not in order]
    dealer, dealt = sheet.match.dealer, False
    for round in sheet.rounds:
        _keep_to_seats(round, sheet.seats)
        order = _order(sheet, moves, round.number)
        round.seated = len(order)
        order += [seat for seat in sheet.seats if seat not in order]
        if round.profile.settings.direction == "right":
            order = order[:1] + order[:0:-1]
        round.playing = [seat for seat in order if seat not in round.absent] or order
        for move in moves:
            if move.data["round"] == round.number and move.data.get("dealer") in order:
                dealer, dealt = move.data["dealer"], False
        start = order.index(dealer) + dealt
        dealer = round.dealer = next(s for s in order[start:] + order if s in round.playing)
        dealt = not round.skipped


def _mark_absences(sheet: Sheet, entry: Entry) -> None:
    if entry.type not in ("join", "sit_out", "leave"):
        return
    seat, number, cost = entry.data["seat"], entry.data["round"], entry.data["cost"]
    if entry.type == "join":
        is_new = seat not in sheet.seats
        sheet.seats += [seat] * is_new
        for round in sheet.rounds:
            if round.number not in entry.data["missed"]:
                round.absent.pop(seat, None)
            elif is_new:
                round.absent[seat] = cost
    else:
        for round in sheet.rounds[number - 1 : number if entry.type == "sit_out" else None]:
            round.absent[seat] = cost


def _order(sheet: Sheet, moves: list[Entry], number: int) -> list[str]:
    """The seats round the table in this round, each to the left of the one before."""
    order = list(sheet.match.seats)
    for move in (move for move in moves if move.data["round"] <= number):
        if move.type == "seats":
            named = [seat for seat in move.data["order"] if seat in order]
            order = named + [seat for seat in order if seat not in named]
        elif move.data["seat"] not in order:
            after = move.data["after"]
            order.insert(
                order.index(after) + 1 if after in order else len(order), move.data["seat"]
            )
    return order


def _keep_to_seats(round: RoundSheet, seats: list[str]) -> None:
    """A player whose joining was taken back has no hands; a player with a hand is not absent."""
    hands = round.hands
    hands.by_seat = {seat: hand for seat, hand in hands.by_seat.items() if seat in seats}
    if hands.declared_out not in seats:
        hands.declared_out = None
    round.absent = {
        seat: cost
        for seat, cost in round.absent.items()
        if seat in seats and seat not in hands.by_seat
    }
