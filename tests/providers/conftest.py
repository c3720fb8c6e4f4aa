import pytest

from providers.simulator import Simulator
from tests.providers.calling import TEXT


@pytest.fixture
def server():
    """A simulator that knows no format: prose is always TEXT, and a schema gets the generic reply."""
    with Simulator(lambda question: None if question.schema else TEXT, pace=0) as simulator:
        yield simulator
