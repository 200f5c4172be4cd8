"""Every route and method, as a stranger and as a watch-only guest."""

from itertools import product

import pytest
from werkzeug.routing.converters import NumberConverter

from referee.store.files.backups import back_up, list_backups
from referee.store.files.folder import DATABASE_FILE
from referee.web.routes import PUBLIC_VIEWS
from tests.support.api import ApiMatch
from tests.support.data import dump, sql

# Opening another route to everyone means adding it here, on purpose.
OPEN_TO_ALL = {"assets.static", "assets.favicon", "home.healthz", "invite.join"}
WITH_THE_LINK = {"watch.watch", "watch.live", "watch.screen", "watch.screen_live"}
WATCHED, PRIVATE = ("Wilhelmina", "Wojciech", "Winifred"), ("Perpetua", "Pradeep", "Philomena")
BODY = {"type": "end", "key": "k", "profile": "liverpool", "players": "A", "revoke": "1"}


class House:
    """Two matches, of which one has a watch-only link."""

    def __init__(self, app, client):
        self.app, self.folder = app, app.config["DATA_DIR"]
        self.watched, self.private = ApiMatch(client, WATCHED), ApiMatch(client, PRIVATE)
        client.post(f"/matches/{self.watched.id}/watch-link")
        ((self.token,),) = sql(self.folder / DATABASE_FILE, "SELECT max(watch_token) FROM matches")
        back_up(self.folder)
        keys = app.extensions["keys"]
        self.secrets = [*PRIVATE, keys.join_code, keys.secret_key]

    def state(self):
        return dump(self.folder / DATABASE_FILE), (self.folder / "keys.json").read_text()

    def paths(self, rule, token):
        """Whatever an argument is called, it is tried with each real id of every kind."""
        backup = list_backups(self.folder)[0].path.name
        words = [self.watched.id, self.private.id, token, "liverpool", backup]
        choices = {
            name: [1]
            if isinstance(converter, NumberConverter)
            else sorted(getattr(converter, "items", words))
            for name, converter in rule._converters.items()
        }
        for values in product(*choices.values()):
            yield rule.build(dict(zip(choices, values, strict=True)))[1]

    def walk(self, visitor, token):
        """The endpoints that answered. Nothing changed, and nothing else gave anything away."""
        before, answered = self.state(), set()
        ((revision,),) = sql(self.folder / DATABASE_FILE, "SELECT max(revision) FROM matches")
        queries = [{}, {"revision": revision, "match": self.private.id}]
        for rule in self.app.url_map.iter_rules():
            for path, method, query in product(
                self.paths(rule, token), sorted(rule.methods), queries
            ):
                for body in ({"json": BODY}, {"data": BODY}) if method == "POST" else ({},):
                    response = visitor.open(path, method=method, query_string=query, **body)
                    text = response.data.decode(errors="replace")
                    hidden = list(self.secrets)
                    if (
                        rule.endpoint in WITH_THE_LINK
                        and token in path
                        and response.status_code == 200
                    ):
                        answered |= {rule.endpoint} if method == "GET" else set()
                        assert method in ("GET", "HEAD", "OPTIONS")
                    else:
                        hidden += WATCHED
                        assert self.is_refusal(rule, response), (method, path, response.status)
                    sent = response.request.url
                    hidden += [s for s in (self.private.id, self.token) if s not in sent]
                    assert [secret for secret in hidden if secret in text] == [], (method, path)
        assert self.state() == before
        assert visitor.get("/api/v1/matches").status_code == 401
        return answered

    @staticmethod
    def is_refusal(rule, response):
        if rule.endpoint in OPEN_TO_ALL:
            return response.status_code < 500
        if rule.endpoint in WITH_THE_LINK:
            return response.status_code == 404 or response.request.method == "OPTIONS"
        sent_to_join = response.status_code == 302 and response.location.startswith("/join?")
        return sent_to_join or response.status_code == 401


@pytest.fixture
def house(app, client):
    return House(app, client)


def test_only_the_listed_routes_are_public():
    assert PUBLIC_VIEWS == OPEN_TO_ALL | WITH_THE_LINK


def test_a_stranger_gets_nothing_and_changes_nothing(app, house):
    assert house.walk(app.test_client(), "a-guessed-token") == set()


def test_a_guest_reads_one_match_until_the_link_is_revoked(app, client, house):
    guest = app.test_client()
    assert WATCHED[0] in guest.get(f"/watch/{house.token}").text
    assert house.walk(guest, house.token) == WITH_THE_LINK
    client.post(f"/matches/{house.watched.id}/watch-link", data={"revoke": ""})
    assert house.walk(guest, house.token) == set()


def test_a_link_is_no_join_code_and_dies_with_its_match(app, client, house):
    guest = app.test_client()
    assert guest.get(f"/join?code={house.token}").status_code == 401
    bearer = {"Authorization": f"Bearer {house.token}"}
    assert guest.get(house.watched.url, headers=bearer).status_code == 401
    assert guest.get(f"/watch/{house.token}/live").json["state"] is None
    client.delete(house.watched.url)
    assert guest.get(f"/watch/{house.token}/live").status_code == 404
