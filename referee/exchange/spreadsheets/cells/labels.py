"""What a cell's text is: a number, a round's label, a heading we know, or perhaps a name."""

import re
from functools import lru_cache
from typing import Literal

from referee.exchange.spreadsheets.cells.dates import find_date, unaccented
from referee.exchange.spreadsheets.cells.values import number_in

Kind = Literal[
    "blank",
    "number",
    "day",  # holds a date
    "a_round",  # R1, 2 sets, 2S3
    "a_match",  # Game 2
    "name",  # any other text
    # Headings
    "subtotal",
    "aside",
    "total",
    "bonus",
    "date",
    "note",
    "round",
    "contract",
    "game",
    "title",
    "match",
    "player",
    "points",
]

# A heading is made of these words only. Where it mixes kinds, the first kind here wins.
# Words that are also given names (Max, Min, Win) are left out.
_HEADINGS: dict[Kind, str] = {
    "subtotal": "subtotal subtotals sub running cumulative cum far halfway zwischensumme",
    "aside": "dealer dealers dealt deals cards card winner winners won wins loser place places "
    "placing position pos rank ranking average avg mean median lowest highest best worst behind "
    "difference diff margin lead leader buys buy bought out went wild wilds joker jokers trump "
    "time duration minutes mins seat scorer scorekeeper check checksum count standing standings "
    "lost losses value age ages table pot stake stakes money paid owed owes row entry record pk "
    "values winning losing low high handicap geber karten platz sieger gewinner donneur cartes "
    "gagnant rang reparte repartidor cartas ganador puesto",
    "total": "total totals tot ttl sum sums final grand overall result results all everyone "
    "combined gesamt summe ergebnis endstand totaal totale totales totaux totalt suma summa somme "
    "итого всего σ ∑",
    "bonus": "bonus bonuses penalty penalties adjustment adjustments",
    "date": "date dates day when month year timestamp datum fecha data дата",
    "note": "note notes comment comments remark remarks memo notiz notizen bemerkung notas "
    "remarques commentaire",
    "round": "round rounds rd rnd hand hands deal runde ronde ronda manche mano rodada раунд",
    "contract": "contract contracts meld melds requirement requirements required goal phase "
    "objective need needs needed contrat contrato aufgabe",
    "game": "rules variant profile",
    "title": "title event occasion location where venue",
    "match": "match matches game games play session partie partida spiel",
    "player": "player players name names who person spieler joueur joueurs jugador jugadores "
    "nombre nom naam speler",
    "points": "points point pts pt score scores punkte puntos punten",
}
_KIND_OF_WORD = {word: kind for kind, words in _HEADINGS.items() for word in words.split()}
# Headings that are also someone's name or nickname. What stands under them decides.
_ALSO_NAMES = re.compile(
    "buy|card|day|deal|hand|joker|low|mano|nom|pt|rank|rond[ae]|tot|trump|wild"
)
_FILLERS = "no nr num number id of the played so to by per s your".split()  # noqa: SIM905
_COUNTS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
_NUMBER_WORDS = {word: n for words in (_COUNTS, _ORDINALS) for n, word in enumerate(words, 1)}
_ROUND = rf"(?:{_HEADINGS['round'].replace(' ', '|')}|phase|contract|r|h)"
_NUMBERED = re.compile(
    rf"(?:{_ROUND}[ ._#-]*(?:no\.? ?)?|#\s*|no\.? ?)(\d{{1,3}})(?![\d+]|\w| \+)"
    r"|(\d{1,3})(?:(?:st|nd|rd|th)\b|\)|[.:] ?(?!\d+\b(?! [a-z]))|\s+[-–—(]\s*\w)"
)
_MELD = (
    r"(?:sets?|runs?|books?|groups?|sequences?|seqs?|straights?|trios?|triplets?|threes|fours"
    r"|escaleras?|escalas?|piernas?|brelans?|suites?|satze?|folgen?)"
)
_CONTRACT = re.compile(
    rf"(?<![a-z]){_MELD}\b|^(?=.*[\d+])(?:\d? ?[srb]\d{{0,2}}[ +,&/]*){{1,6}}$|^\d ?x ?\d"
    rf"|^(?:last|final) {_ROUND}$|^\d+ ?cards\b"
)
ROMAN = "I II III IV V VI VII VIII IX X XI XII XIII XIV XV".split()  # noqa: SIM905
_A_MATCH = re.compile(rf"(?:{_HEADINGS['match'].replace(' ', '|')})[ ._#-]*(?:no\.? ?)?\d+\b")
_CARRIED = re.compile(
    r"(?:carried|brought)\b|carry[ -]?(?:over|forward)|[bc]/f(?:wd)?\b|ubertrag|suma y sigue"
)
_ENDS_OF_ASIDES = "id ids uuid key ref idx index order seq avg average".split()  # noqa: SIM905
_LONGEST_LABEL = 120


def words_of(text: str) -> list[str]:
    plain = unaccented(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text))  # as in seatOrder
    outside_brackets = re.sub(r"\(.*?\)|\[.*?\]", " ", plain)
    return re.findall(r"[^\W_]+|∑", outside_brackets) or re.findall(r"[^\W_]+", plain)


def _with_digits(text: str) -> str:
    return re.sub(r"[a-z]+", lambda word: str(_NUMBER_WORDS.get(word[0], word[0])), text)


@lru_cache(maxsize=4096)
def round_number(text: str) -> int | None:
    """3 for `3`, `R3`, `3rd`, `Round three` or `3. Two runs`."""
    if (number := number_in(text)) is not None:
        return number
    plain = unaccented(text[:_LONGEST_LABEL])
    if word := _NUMBER_WORDS.get(re.sub(rf" {_ROUND}$", "", plain)):
        return word
    found = _NUMBERED.match(_with_digits(plain))
    return int(found[1] or found[2]) if found else None


def _heading(text: str) -> Kind | None:
    words = words_of(text)
    telling = [word for word in words if word not in _FILLERS]
    if text.lower().rstrip(".") in ("#", "№", "no", "nr", "n°", "number"):
        return "round"
    kinds = {_KIND_OF_WORD.get(word) for word in telling if not word.isdigit()}
    numbered = any(map(str.isdigit, telling))
    if words and words[-1] in _ENDS_OF_ASIDES and (not kinds or None in kinds):
        return "aside"
    if not kinds or (numbered and kinds == {"player"}):
        return None
    if telling[0] in ("total", "totals", "subtotal") or ("total" in kinds and "match" in kinds):
        return "subtotal" if "subtotal" in kinds else "total"
    return None if None in kinds else next(kind for kind in _HEADINGS if kind in kinds)


@lru_cache(maxsize=16384)
def kind_of(text: str) -> Kind:
    if not text:
        return "blank"
    if number_in(text) is not None:
        return "number"
    if find_date(text):
        return "day"
    if len(text) > _LONGEST_LABEL:
        return "name"
    plain, heading = unaccented(text), _heading(text)
    if is_carried_over(text):
        return "subtotal"
    if heading in ("total", "subtotal") and not _CONTRACT.search(plain):
        return heading
    if _A_MATCH.match(_with_digits(plain)):
        return "a_match"
    roman = text in ROMAN and len(text) > 1  # one letter may be a name
    if round_number(text) is not None or _CONTRACT.search(plain) or roman:
        return "a_round"
    return heading or "name"


def is_name(text: str) -> bool:
    return kind_of(text) == "name"


def is_heading(text: str) -> bool:
    return kind_of(text) in _HEADINGS


def may_be_a_name(heading: str) -> bool:
    return bool(_ALSO_NAMES.fullmatch(unaccented(heading)))


def could_be_a_name(text: str) -> bool:
    """Where only a name can stand, a heading such as Ronda is one."""
    return is_name(text) or may_be_a_name(text)


def is_carried_over(text: str) -> bool:
    """Whether a label is for the totals that one page of a match hands to the next."""
    return bool(_CARRIED.match(unaccented(text)))
