"""Home: the matches in progress, a new one, and the latest results."""

from flask import Blueprint, render_template

from referee.rules.contract import read_contract
from referee.store.matches import latest_matches

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
def home() -> str:
    return render_template(
        "home/home.html",
        playing=latest_matches(6, statuses=["playing"]),
        first_contract=read_contract("S3+R4"),
        results=latest_matches(4, statuses=["finished", "ended"]),
    )
