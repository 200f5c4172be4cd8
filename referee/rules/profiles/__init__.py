"""The built-in games, and reading, writing and vetting a profile."""
