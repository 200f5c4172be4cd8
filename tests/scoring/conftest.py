import pytest

from referee.store.database import disconnect
from tests.support.app import empty, new_app


@pytest.fixture(scope="session")
def shared_app(tmp_path_factory):
    app = new_app(tmp_path_factory.mktemp("data"), TESTING=True)
    yield app
    disconnect(app)


@pytest.fixture
def app(shared_app):
    """These tests touch nothing but the history, so one app serves them all."""
    empty(shared_app)
    return shared_app
