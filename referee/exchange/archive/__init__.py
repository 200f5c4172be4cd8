"""The whole history as one JSON file."""
