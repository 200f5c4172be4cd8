"""Matches in and out as files."""
