import pytest

from tests.support.budgets import BUDGETS


@pytest.mark.parametrize(("job", "budget"), BUDGETS.items())
def test_the_job_is_within_its_budget(new_phone, server, job, budget):
    assert 0 < job(new_phone(), server) <= budget
