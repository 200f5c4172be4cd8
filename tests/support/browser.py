"""A phone: a real browser page on a made-up host name, which is not a secure context."""

import shutil
import subprocess
import sys
from contextlib import closing
from functools import cached_property
from http.client import HTTPConnection
from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error

from tests.support.server import PHONE_HOST

BLANK = "/blank"  # an empty page that the tests' server has beside the app
# The headless shell is the same engine without the window, and takes a fifth less time.
_BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
_FEATURES_OFF = [
    # Every window would load the address bar's own pages, which costs more than most tests do.
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    # This list replaces Playwright's own, so it repeats those that bear on these tests.
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "PaintHolding",
    "AimEnabled",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PreconnectToSearch",
    "Translate",
    # A page is quicker to load in the process and the frame that the last one had.
    "RenderDocument",
    "SpareRendererForSitePerProcess",
]
_FLAGS = [
    f"--disable-features={','.join(_FEATURES_OFF)}",
    # Fewer processes pass fewer messages. The second feature is Playwright's own.
    "--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface",
    "--in-process-gpu",
    "--disable-site-isolation-trials",
    "--js-flags=--max-opt=1",  # no script runs long enough to repay optimising it
    f"--host-resolver-rules=MAP {PHONE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
]
# Drawing its fade would be a fifth of the cost of every tap.
_NO_TAP_HIGHLIGHT = """addEventListener("DOMContentLoaded", () =>
  document.documentElement.style?.setProperty("-webkit-tap-highlight-color", "transparent"))"""
_WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
_AXE_FAULTS = """async (runOnly) => {
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}"""
_LAYOUT_FAULTS = """() => {
  const faults = [];
  if (document.documentElement.scrollWidth > document.documentElement.clientWidth) {
    faults.push("the page scrolls sideways");
  }
  const name = (node) => node.outerHTML.slice(0, 90);
  const root = document.querySelector("dialog[open]") ?? document;
  for (const node of root.querySelectorAll("button, .button, select, input, summary, nav a")) {
    const box = (node.closest("label") ?? node).getBoundingClientRect();
    if (node.checkVisibility() && Math.min(box.width, box.height) < 43.5) {
      faults.push(`under 44 px: ${name(node)}`);
    }
  }
  for (const node of root.querySelectorAll(".total")) {
    const box = node.getBoundingClientRect();
    if (box.right > node.parentElement.getBoundingClientRect().right + 1) {
      faults.push(`clipped: ${name(node)}`);
    }
  }
  return faults;
}"""


def launch(playwright, caching=False):
    """A Chromium on PATH, else Playwright's own, downloading it if need be.

    The headless shell is the quickest, but only the whole browser has a back/forward cache.
    """
    path = next(filter(None, map(shutil.which, _BROWSERS[caching:])), None)
    options = {"channel": "chromium", "ignore_default_args": ["--disable-back-forward-cache"]}
    options = options if caching else {}
    try:
        return playwright.chromium.launch(executable_path=path, args=_FLAGS, **options)
    except Error:
        install = [sys.executable, "-m", "playwright", "install", "chromium"]
        subprocess.run(install, capture_output=True, timeout=600, check=False)
        return playwright.chromium.launch(args=_FLAGS, **options)


class Phone:
    """`taps` counts what `tap` and `type` have done. Script errors collect in `errors`."""

    def __init__(self, browser, server, width=390, height=844, *, join=True, **context):
        self.size = {"width": width, "height": height}
        options = {"has_touch": True, "viewport": self.size, **context}
        self.context = browser.new_context(base_url=f"http://{PHONE_HOST}:{server.port}", **options)
        self.context.set_default_timeout(20_000)
        self.context.add_init_script(_NO_TAP_HIGHLIGHT)
        self.taps = 0
        self.errors = []
        self.new_page()
        if join:
            self.join(server)

    def join(self, server):
        """Take the cookie that the invitation gives, without loading a page."""
        path = f"{urlsplit(server.url).path}/join?code={server.code}"
        with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
            connection.request("GET", path, headers={"Host": PHONE_HOST})
            cookie = connection.getresponse().headers["Set-Cookie"]
        name, value = cookie.partition(";")[0].split("=", 1)
        self.context.add_cookies([{"name": name, "value": value, "url": f"http://{PHONE_HOST}"}])

    def wipe(self):
        """Leave the app, and forget everything but its cached files."""
        self.page.unroute_all()
        self.context.set_offline(False)
        self.page.goto(BLANK)
        self.page.emulate_media(media="null", color_scheme="light")
        if self.page.viewport_size != self.size:
            self.page.set_viewport_size(self.size)
        self.page.evaluate("localStorage.clear(); sessionStorage.clear()")
        self.context.clear_cookies()
        self._devtools.send("Page.resetNavigationHistory")
        self.taps, self.errors = 0, []

    def resize(self, width, height, color_scheme="light"):
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.emulate_media(color_scheme=color_scheme)
        # The page's resize handlers run before the next frame.
        self.page.evaluate("() => new Promise(requestAnimationFrame)")

    def new_page(self):
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_policy_breach)

    def _note_policy_breach(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def tap(self, target, *, again=False):
        """A selector, or a locator.

        `again` is for a key of a pad that was just tapped, so is known to be still and in view.
        """
        self.taps += 1
        (self.page.locator(target) if isinstance(target, str) else target).tap(force=again)
        self.page.wait_for_load_state()

    def press(self, name, role="button"):
        self.tap(self.page.get_by_role(role, name=name, exact=True))

    def follow(self, name):
        """Tap a link, and wait until the page that it opens has its scripts."""
        with self.page.expect_navigation():
            self.press(name, "link")

    def type(self, text):
        self.taps += len(text)
        self.page.keyboard.type(text)

    def keypad(self, keys):
        """Tap the score panel's keys; a space is Next or Save."""
        for place, key in enumerate(keys):
            self.tap("#next" if key == " " else f'[data-key="{key}"]', again=place > 0)

    def wait_for_delivery(self):
        """A page shows an entry before the server has it, so wait before asking the server."""
        for _ in range(400):
            if not self.page.evaluate("Object.keys(localStorage).join().includes('outbox:')"):
                return
            self.page.wait_for_timeout(50)
        raise AssertionError("An entry is still waiting on the phone.")

    def enlarge_text(self, times=2):
        """As the browser's own font size setting does. A page that is open follows."""
        sizes = {"fontSizes": {"standard": 16 * times, "fixed": 13 * times}}
        self._devtools.send("Page.setFontSizes", sizes)
        root = "parseFloat(getComputedStyle(document.documentElement).fontSize)"
        self.page.wait_for_function(f"() => {root} === {16 * times}")

    @cached_property
    def _devtools(self):
        return self.context.new_cdp_session(self.page)

    def audit(self):
        """Fail on whatever axe finds, a small target, a clipped total, or sideways scrolling."""
        if self.page.evaluate("!window.axe"):
            self.page.evaluate(f"() => {{ {Axe().axe_script} }}")
        assert self.page.evaluate(_AXE_FAULTS, _WCAG) == []
        self.check_layout()

    def check_layout(self):
        """The quick part of an audit: all of it but axe."""
        assert self.page.evaluate(_LAYOUT_FAULTS) == [], (self.page.url, self.page.viewport_size)
