import pytest

from lunarcade import (
    Camera,
    CustomListener,
    DirectorEvent,
    Node,
    Parallax,
    Scene,
    ui,
    wait_for_event,
)
from lunarcade.transitions import Fade

CHANGED = DirectorEvent.PROJECTION_CHANGED


def widths(director, node):
    heard = []
    node.add_listener(
        CustomListener(CHANGED, lambda _: heard.append(director.viewport.window_size.width))
    )
    return heard


def resize(director, *sizes):
    for width in sizes:
        director.viewport.window_size = width, 540
        director.tick(0)


def cover(director, overlay=False):
    director.push_scene(scene := Scene())
    scene.overlay = overlay
    director.tick(0)


def uncover(director):
    director.pop_scene()
    director.tick(0)


def test_a_covered_tree_hears_once_before_it_is_drawn_again(director, scene):
    own, childs = widths(director, scene), widths(director, scene.add_child(Node()))
    cover(director)
    cover(director)
    resize(director, 700, 800)
    uncover(director)
    assert own == childs == []
    uncover(director)
    assert own == childs == [800]
    cover(director)
    uncover(director)
    assert own == childs == [800]


def test_a_new_design_counts_too(director, scene):
    heard = widths(director, scene)
    cover(director)
    director.viewport.set_design((50, 50))
    uncover(director)
    assert heard == [960]


def test_a_scene_under_overlays_hears_while_it_is_seen(director, scene):
    heard = widths(director, scene)
    cover(director, overlay=True)
    resize(director, 700)
    assert heard == [700]
    cover(director)
    resize(director, 800)
    assert heard == [700]
    uncover(director)
    assert heard == [700, 800]
    uncover(director)
    assert heard == [700, 800]


def test_what_the_engine_places_follows_under_an_overlay(director, scene):
    director.viewport.set_design((960, 540), "fixed_height")
    far = scene.add_child(Parallax((0, 0)))
    far.origin = 0, 0
    camera = scene.add_child(Camera())
    camera.follow(camera.add_child(Node(position=(5, 5))))
    scene.add_child(ui.Button("OK"))
    director.tick(0)
    cover(director, overlay=True)
    resize(director, 700)
    assert (far.x, camera.to_world((5, 5))) == (350, (350, 270))


def test_both_scenes_of_a_transition_hear_once(director, scene):
    new = Scene()
    heard = widths(director, scene), widths(director, new)
    director.push_scene(new, Fade(1))
    director.tick(0)
    resize(director, 700)
    director.tick(1)
    uncover(director)
    assert heard == ([700], [700])


def test_a_paused_node_hears_when_it_resumes(director, scene):
    heard = widths(director, scene)
    scene.pause()
    resize(director, 700)
    assert heard == []
    scene.resume()
    director.tick(0)
    assert heard == [700]


def test_a_scene_hears_only_of_what_came_after_it_was_made(director, scene):
    early, late = Scene(), Scene()
    before = widths(director, early)
    resize(director, 700)
    after = widths(director, late)
    for each in early, late:
        director.push_scene(each)
        director.tick(0)
    assert (before, after) == ([700], [])


def test_a_listener_that_lasts_from_enter_to_exit_hears_what_it_missed(director, scene):
    heard = []
    level, listener = Scene(), CustomListener(CHANGED, heard.append)
    level.on_enter, level.on_exit = lambda: level.add_listener(listener), listener.remove
    director.push_scene(level)
    director.tick(0)
    for sizes, count in ((700,), 1), ((), 1):
        cover(director)
        resize(director, *sizes)
        uncover(director)
        assert len(heard) == count


@pytest.mark.parametrize("overlay", [False, True])
def test_a_waiting_task_hears_when_its_scene_runs_again(director, scene, overlay):
    async def wait_for_it():
        await wait_for_event(CHANGED)

    task = scene.start_task(wait_for_it())
    cover(director, overlay)
    resize(director, 700)
    assert not task.done
    uncover(director)
    director.tick(0)
    assert task.done


def test_a_stopped_event_is_not_owed(director, scene):
    heard = widths(director, scene)
    director.events.add_listener(CustomListener(CHANGED, lambda e: e.stop_propagation()), -1)
    resize(director, 700, 700)
    assert heard == []


def test_a_covered_lua_scene_hears(lua):
    lua("""
        local listener = cc.EventListenerCustom:create("director_projection_changed", function() print("!") end)
        dispatcher:addEventListenerWithSceneGraphPriority(listener, scene)
    """)
    for overlay, expected in (False, ["", "!"]), (True, ["!", ""]):
        cover(lua.director, overlay)
        resize(lua.director, 700 + overlay)
        under = lua.printed()
        uncover(lua.director)
        assert [under, lua.printed()] == expected
