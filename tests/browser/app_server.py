"""The app served from the tests' own process, which is far quicker to start than a new one."""

import logging
import threading
from contextlib import contextmanager

from waitress import create_server
from werkzeug import Response
from werkzeug.exceptions import NotFound
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from tests.support.app import empty, new_app
from tests.support.browser import BLANK
from tests.support.server import PHONE_HOST, Server


class AppServer(Server):
    """One waitress and one app on loopback, with no history at the start of each test."""

    def __init__(self, data):
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._app = new_app(data, ALLOWED_HOSTS=[PHONE_HOST], TRUST_LOCAL=True)
        self._site = DispatcherMiddleware(NotFound())
        blank = Response("<link rel=icon href=data:,>", mimetype="text/html")
        waitress = create_server(
            DispatcherMiddleware(self._site, {BLANK: blank}), host="127.0.0.1", port=0
        )
        self.port = int(waitress.effective_port)
        threading.Thread(target=waitress.run, daemon=True).start()

    @contextmanager
    def serving(self, prefix=""):
        empty(self._app)
        self._site.mounts = {prefix: self._app}
        self.url = f"http://127.0.0.1:{self.port}{prefix}"
        self.code = self._app.extensions["keys"].join_code
        yield self
        self._site.mounts = {}
