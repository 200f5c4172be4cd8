"""The headers that keep pages safe and fresh."""

from flask import Flask, Response

PAGE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    # Not "no-referrer", which would turn the `Origin` of our own forms into "null".
    "Referrer-Policy": "same-origin",
}
HEADERS = {"X-Content-Type-Options": "nosniff", "Cache-Control": "private, no-cache"}
# A page's policy governs its styles and scripts, so sending it with each would only cost bytes.
_PARTS_OF_A_PAGE = ("text/css", "text/javascript")


def install(app: Flask) -> None:
    @app.after_request
    def add_headers(response: Response) -> Response:
        headers = HEADERS if response.mimetype in _PARTS_OF_A_PAGE else HEADERS | PAGE_HEADERS
        for name, value in headers.items():
            response.headers.setdefault(name, value)
        return response
