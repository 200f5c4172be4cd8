"""The app served from the tests' own process, which is far quicker to start than a new one."""

import logging
import re
import threading
from contextlib import contextmanager

from jinja2 import FileSystemBytecodeCache
from waitress import create_server
from werkzeug import Response
from werkzeug.exceptions import NotFound
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from tests.support.app import new_app
from tests.support.browser import BLANK
from tests.support.server import PHONE_HOST, Server


class AppServer(Server):
    """One waitress on loopback, which serves a new app for each test. It can't be stopped."""

    def __init__(self, cache_folder):
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._compiled_templates = FileSystemBytecodeCache(cache_folder)
        self._site = DispatcherMiddleware(NotFound())
        blank = Response("<link rel=icon href=data:,>", mimetype="text/html")
        waitress = create_server(
            DispatcherMiddleware(self._site, {BLANK: blank}), host="127.0.0.1", port=0
        )
        self.port = int(waitress.effective_port)
        threading.Thread(target=waitress.run, daemon=True).start()

    @contextmanager
    def serving(self, data, prefix=""):
        app = new_app(data, ALLOWED_HOSTS=[PHONE_HOST], TRUST_LOCAL=True)
        app.jinja_env.bytecode_cache = self._compiled_templates
        self._site.mounts = {prefix: app}
        self.url = f"http://127.0.0.1:{self.port}{prefix}"
        self.code = re.search(rb'class="code">(\w+)', self.request("/invite")[1])[1].decode()
        yield self
        self._site.mounts = {}
        with app.app_context():
            app.extensions["sqlalchemy"].engine.dispose()
