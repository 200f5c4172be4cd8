"""A limit on the work of one ruling."""

from dataclasses import dataclass

from referee.errors import RefereeError

NODES = 200_000


@dataclass
class Budget:
    """Counts the positions that a search looks at, and stops it rather than let it guess."""

    limit: int = NODES
    spent: int = 0

    def spend(self, nodes: int = 1) -> None:
        self.spent += nodes
        if self.spent > self.limit:
            raise RefereeError(
                "undecided",
                "These cards can be played in too many ways for the referee to try them all, "
                "so it could not decide.",
            )
