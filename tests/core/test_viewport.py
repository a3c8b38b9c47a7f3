import pytest

from lunarcade import CustomListener, DirectorEvent, ResolutionPolicy


@pytest.mark.parametrize(
    ("policy", "size", "visible", "corner"),
    [
        ("EXACT_FIT", (200, 100), (0, 0, 200, 100), (0, 0)),
        ("NO_BORDER", (200, 100), (50, 0, 100, 100), (50, 0)),
        ("SHOW_ALL", (200, 100), (0, 0, 200, 100), (0, -50)),
        ("FIXED_HEIGHT", (100, 100), (0, 0, 100, 100), (0, 0)),
        ("FIXED_WIDTH", (200, 200), (0, 0, 200, 200), (0, 0)),
    ],
)
def test_a_wide_design_in_a_square_window(director, policy, size, visible, corner):
    viewport = director.viewport
    viewport.set_design((200, 100), ResolutionPolicy[policy])
    viewport.window_size = 400, 400
    assert (viewport.size, viewport.visible_rect) == (size, visible)
    assert viewport.to_design((0, 0)) == corner
    assert viewport.to_design((200, 200)) == (size[0] / 2, size[1] / 2)


def test_a_resize_is_announced_once_at_the_next_frame(director, log):
    (scene,) = log.stack(director, "S")
    scene.add_listener(CustomListener(DirectorEvent.PROJECTION_CHANGED, lambda e: log.append("!")))
    director.viewport.window_size = 10, 10
    director.viewport.window_size = 20, 20
    director.tick(0)
    director.tick(0)
    assert log == ["!"]
    with pytest.raises(ValueError, match="from 1 to"):
        director.viewport.window_size = 0, 10
