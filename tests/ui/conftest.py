import pytest

from support.hands import Hands


@pytest.fixture
def hands(director, scene):
    return Hands(director)


@pytest.fixture
def told():
    return []
