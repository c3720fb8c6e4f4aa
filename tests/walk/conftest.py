import pytest

from tests.walk.scene import standing_scene


@pytest.fixture
def scene(database):
    with standing_scene().furnished() as furnished:
        yield furnished
