"""Entries, the sheet folded from them, and the standings."""
