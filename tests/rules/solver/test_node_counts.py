"""The slowest hands known are decided within a fixed number of positions."""

import json
from pathlib import Path

import pytest

from referee.rules.rulings.out import judge_out
from referee.rules.rulings.plan import judge_plan
from tests.benchmarks.solver_positions import Position
from tests.rules.solver.replay import check_plan, check_way_out

SLOWEST = Path(__file__).parents[2] / "benchmarks" / "solver_slowest.jsonl"
CASES = [json.loads(line) for line in SLOWEST.read_text("utf-8").splitlines()]
MOST_PLAN_NODES, MOST_OUT_NODES = 10_000, 25_000


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['profile']}-{case['round']}")
def test_a_hard_hand_is_decided_within_its_node_count(case):
    rules, hand, table, opened = Position.read(case)
    if opened is None:
        check_plan(rules, hand, judge_plan(rules, hand, MOST_PLAN_NODES))
    elif (verdict := judge_out(rules, hand, table, opened, MOST_OUT_NODES)).legal:
        check_way_out(rules, hand, table, opened, verdict)
    else:
        assert verdict.reasons
