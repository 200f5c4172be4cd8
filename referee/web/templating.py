"""What templates can call."""

import secrets
from functools import lru_cache

from flask import Flask, get_template_attribute, request

from referee.rules.model.card_text import read_cards
from referee.rules.model.cards import RANK_CODES, SUIT_NAMES, SUIT_SYMBOLS
from referee.rules.model.contract import Contract, contract_in_brief, contract_in_words
from referee.web.dates import local, match_day
from referee.web.first_use import on_first_use
from referee.web.pages.assets import static_url
from referee.web.views.seats import seat_marks
from referee.wording.result import day_in_words, result_text
from referee.wording.sample_cards import contract_example
from referee.words import counted, listed, ordinal

FEW = 5  # a figure that rests on fewer matches or hands than this says so
# Home needs none of these.
_LATER = (
    "web.views.way_back.way_back",
    "wording.answers.round_answers",
    "wording.answers.what_is_wild",
    "wording.changes.statement",
    "wording.log.adjustment_label",
    "wording.log.change_log",
    "wording.log.log_line",
    "wording.rounds.round_notes",
)


def signed(points: int, plus: str = "") -> str:
    """With a real minus sign, which is as wide as a digit."""
    return f"−{-points}" if points < 0 else f"{plus}{points}"


@lru_cache(maxsize=256)
def contract_cards(contract: Contract) -> str:
    """A contract drawn as little cards. Cached, as each redraw shows every round's."""
    drawn: str = get_template_attribute("parts/cards.html", "little_cards")(
        contract_example(contract)
    )
    return drawn


def install(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters.update(
        contract_in_brief=contract_in_brief,
        contract_in_words=contract_in_words,
        cards=read_cards,
        counted=counted,
        day_in_words=day_in_words,
        half_up=on_first_use("store.statistics.leaderboard.half_up"),
        listed=listed,
        local=local,
        match_day=match_day,
        ordinal=ordinal,
        running_totals=lambda seat, sheet: sheet.running_totals(seat),
        seat_name=lambda seat, sheet: sheet.name(seat),
        signed=signed,
    )
    app.jinja_env.globals.update(
        {name.rpartition(".")[2]: on_first_use(name) for name in _LATER},
        RANK_CODES=RANK_CODES,
        SUIT_NAMES=SUIT_NAMES,
        SUIT_SYMBOLS=SUIT_SYMBOLS,
        new_key=lambda: secrets.token_hex(12),
        chat_text=lambda match, sheet: result_text(sheet, match.title, match_day(match)),
        few=FEW,
        seat_marks=seat_marks,
        here=lambda: request.script_root + request.path,
        static_url=static_url,
        contract_cards=contract_cards,
    )
