"""Cards, melds, contracts, the pack, settings and verdicts."""
