"""Format 1: the first tables."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "hands",
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("rule_set", sa.Integer(), nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("match_id", sa.String(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint(
            "player_id", "rule_set", "round", "match_id", name=op.f("pk_hands")
        ),
        sqlite_with_rowid=False,
    )
    op.create_index(op.f("ix_hands_match_id"), "hands", ["match_id"], unique=False)
    op.create_table(
        "house_profiles",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("data", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_house_profiles")),
    )
    op.create_table(
        "matches",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("uuid", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=True),
        sa.Column("profile", sa.String(), nullable=False),
        sa.Column("options", sa.JSON(), nullable=False),
        sa.Column("dealer", sa.String(), nullable=False),
        sa.Column("overruled", sa.JSON(), nullable=False),
        sa.Column("played_at", sa.DateTime(), nullable=False),
        sa.Column("played_on", sa.Date(), nullable=True),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("note", sa.String(), nullable=False),
        sa.Column("source", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("deleted_at", sa.DateTime(), nullable=True),
        sa.Column("watch_token", sa.String(), nullable=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("profile_id", sa.String(), nullable=False),
        sa.Column("profile_name", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_matches")),
        sa.UniqueConstraint("key", name=op.f("uq_matches_key")),
        sa.UniqueConstraint("watch_token", name=op.f("uq_matches_watch_token")),
    )
    op.create_index(
        op.f("ix_matches_deleted_at_played_at_id_played_on_profile_id_profile_name"),
        "matches",
        ["deleted_at", "played_at", "id", "played_on", "profile_id", "profile_name"],
        unique=False,
    )
    op.create_index(
        op.f("ix_matches_status_deleted_at_played_at"),
        "matches",
        ["status", "deleted_at", "played_at"],
        unique=False,
    )
    op.create_table(
        "players",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("former_keys", sa.JSON(), nullable=False),
        sa.Column("retired", sa.Boolean(), nullable=False),
        sa.Column("last_played", sa.DateTime(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_players")),
        sa.UniqueConstraint("key", name=op.f("uq_players_key")),
    )
    op.create_table(
        "results",
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("played_at", sa.DateTime(), nullable=False),
        sa.Column("match_id", sa.String(), nullable=False),
        sa.Column("finished", sa.Boolean(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("won", sa.Boolean(), nullable=False),
        sa.Column("beaten", sa.Double(), nullable=False),
        sa.Column("total", sa.Integer(), nullable=False),
        sa.Column("rule_set", sa.Integer(), nullable=False),
        sa.Column("whole", sa.Boolean(), nullable=False),
        sa.Column("rounds", sa.Integer(), nullable=False),
        sa.Column("rounds_out", sa.Integer(), nullable=False),
        sa.Column("worst_hand", sa.Integer(), nullable=True),
        sa.Column("comeback", sa.Integer(), nullable=True),
        sa.PrimaryKeyConstraint("player_id", "played_at", "match_id", name=op.f("pk_results")),
        sqlite_with_rowid=False,
    )
    op.create_index(
        op.f("ix_results_match_id_finished_place"),
        "results",
        ["match_id", "finished", "place"],
        unique=False,
    )
    op.create_table(
        "rule_sets",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("profile", sa.String(), nullable=False),
        sa.Column("totals_only", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_rule_sets")),
    )
    op.create_table(
        "entries",
        sa.Column("match_id", sa.String(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("type", sa.String(), nullable=False),
        sa.Column("data", sa.JSON(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("device", sa.String(), nullable=True),
        sa.Column("by", sa.String(), nullable=True),
        sa.Column("overruled", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["match_id"], ["matches.id"], name=op.f("fk_entries_match_id")),
        sa.PrimaryKeyConstraint("match_id", "version", name=op.f("pk_entries")),
        sa.UniqueConstraint("match_id", "key", name=op.f("uq_entries_match_id_key")),
    )
    op.create_table(
        "seats",
        sa.Column("match_id", sa.String(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("late", sa.Boolean(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("scores_key", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(["match_id"], ["matches.id"], name=op.f("fk_seats_match_id")),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_seats_player_id")),
        sa.PrimaryKeyConstraint("match_id", "id", name=op.f("pk_seats")),
    )
    op.create_index(op.f("ix_seats_player_id"), "seats", ["player_id"], unique=False)
