"""How large a request may be, in bytes."""

LARGEST_REQUEST = 256 * 1024
# A view that takes a file raises its own `request.max_content_length`, up to this.
LARGEST_UPLOAD = 32 * 1024 * 1024
