"""Format 1: the first release's tables. A new database is made from the models instead."""

revision, down_revision = "1", None
