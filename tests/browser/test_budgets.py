import pytest

from tests.support.budgets import BUDGETS


@pytest.mark.parametrize(("job", "budget"), BUDGETS.items())
def test_the_job_is_within_its_budget(phone, server, job, budget):
    assert 0 < job(phone, server) <= budget
