import gc

import pytest
from hypothesis import HealthCheck, settings

from referee.store.database import disconnect
from tests.support.api import ApiMatch
from tests.support.app import empty, new_app
from tests.support.samples import sample

pytest.register_assert_rewrite("tests.exchange.pads", "tests.support.browser")
settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=sample(100),
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # by default, a fifth of the tests' time goes on collecting garbage


def pytest_collection_finish():
    gc.freeze()  # so the collector never searches the modules, which last the whole run


@pytest.fixture(autouse=True)
def _no_hurry(monkeypatch):
    """A busy machine must not cut a verdict's second opinions short."""
    monkeypatch.setattr("referee.services.rulings.SECOND_OPINION_SECONDS", 600)


@pytest.fixture(scope="session")
def shared_app(tmp_path_factory):
    app = new_app(tmp_path_factory.mktemp("data"), TESTING=True)
    yield app
    disconnect(app)


@pytest.fixture
def app(request, tmp_path):
    """An app with no history. Tests that change nothing else can be marked to share one."""
    if request.node.get_closest_marker("history_only"):
        empty(app := request.getfixturevalue("shared_app"))
        yield app
    else:
        yield (app := new_app(tmp_path / "data", TESTING=True))
        disconnect(app)


@pytest.fixture
def client(app):
    """A device that has joined."""
    client = app.test_client()
    client.get("/join", query_string={"code": app.extensions["keys"].join_code})
    return client


@pytest.fixture
def match(client):
    """Liverpool for Ann, Bob and Cy."""
    return ApiMatch(client)
