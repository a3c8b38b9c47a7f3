import pytest

from lunarcade.backend.startup import use_hidden_window


@pytest.fixture
def stage(stage):
    """A running scene of 100x100, whose size Arcade's window has."""
    use_hidden_window(stage.director)
    yield stage
    stage.director.end()
    stage.director.tick(0)
