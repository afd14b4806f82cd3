import pytest

from tests.support.clocks import fire_deadlines


@pytest.fixture
def wait(api, clock):
    def let_pass(seconds):
        clock.skip(seconds)
        fire_deadlines(api.context)

    return let_pass
