"""A match's revision rises by one with each change, and a restore moves it to a new era."""

ERA = 1_000_000  # revisions


def restored_between(revision: int, later: int) -> bool:
    """Was a backup restored between these two revisions of a match?"""
    return revision // ERA != later // ERA
