import pytest

from tests.support.budgets import BUDGETS, load_the_table


@pytest.mark.parametrize(("job", "budget"), BUDGETS.items())
def test_the_job_is_within_its_budget(phone, new_phone, server, job, budget):
    if job is load_the_table:
        phone = new_phone()  # with nothing cached
    assert 0 < job(phone, server) <= budget
