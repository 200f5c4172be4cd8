"""The database: models, migrations and one function for each use case."""
