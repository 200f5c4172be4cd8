"""The data folder on disk: checking, locking, backing up and restoring it."""
