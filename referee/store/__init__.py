"""The database: models, migrations, queries, statistics and backups."""
