"""The questions that go beyond one check: searches, buys, discards and scores."""
