"""An arcade.View on the stack."""

import gc
import weakref

import arcade
import arcade.gui
import pytest
from arcade import key

from lunarcade import Key, LayerColor, LunarcadeError, MouseButton, Scene, ask, transitions
from lunarcade.interop import ViewLayer, ViewScene, scene_of
from support.views import BLACK, BLUE, GREEN, RED, STEP, Recorder, box, click, tick


def show(stage, view):
    stage.director.push_scene(view)
    tick(stage.director)
    return view


def test_a_view_is_shown_and_hidden_as_it_is_covered_and_uncovered(stage):
    director, heard = stage.director, []
    first, second = Recorder(), Recorder()
    for name, view in ("first", first), ("second", second):
        view.on_show_view = lambda name=name: heard.append(f"show {name}")
        view.on_hide_view = lambda name=name: heard.append(f"hide {name}")
    show(stage, first)
    assert director.running_scene is scene_of(first) and first.window.current_view is first
    director.push_scene(second, transitions.Fade(2 * STEP))
    tick(director, 4)
    director.remove_scene(second)
    tick(director)
    assert heard == ["show first", "hide first", "show second", "hide second", "show first"]


def test_a_view_is_updated_before_it_is_first_drawn_and_on_its_scenes_time(stage):
    view = show(stage, Recorder("update", "fixed_update", "draw"))
    assert view.heard == [("fixed_update", STEP), ("update", STEP), ("draw",)]
    view.heard.clear()
    scene_of(view).time_scale = 0.5
    stage.director.tick(0.07)
    assert view.heard == [*[("fixed_update", STEP)] * 2, ("update", 0.035), ("draw",)]
    assert view.window.time == pytest.approx(STEP + 0.035)


def test_show_view_replaces_the_top_and_can_bring_a_view_back(stage):
    director, game = stage.director, show(stage, Recorder("update"))
    game.window.show_view(pause := Recorder())
    tick(director, 2)
    assert director.scene_stack == (stage.scene, scene_of(pause)) and scene_of(game) is None
    game.heard.clear()
    pause.window.show_view(game)
    tick(director, 2)
    assert director.running_scene.view is game and ("update", STEP) in game.heard


def test_a_key_released_while_another_view_was_shown_does_not_stick(stage):
    director, game = stage.director, show(stage, Recorder("key_release"))
    director.input.press_key(Key.RIGHT)
    tick(director)
    game.window.show_view(Recorder())
    tick(director)
    director.input.release_key(Key.RIGHT)
    game.window.show_view(game)
    tick(director, 3)
    assert game.heard == [("key_release", key.RIGHT, 0)]


def test_showing_a_view_that_is_lower_on_the_stack_goes_back_to_it(stage):
    game = show(stage, Recorder())
    show(stage, Recorder()).window.show_view(game)
    assert stage.director.scene_stack == (stage.scene, scene_of(game))


def test_a_view_that_has_left_the_top_does_not_update_during_the_transition(stage):
    class Lost(arcade.View):
        def on_update(self, dt):
            self.window.director.push_scene(Scene(), transitions.Fade(5 * STEP))

    show(stage, Lost())
    tick(stage.director, 8)
    assert len(stage.director.scene_stack) == 3


@pytest.mark.parametrize(
    "leave", [arcade.exit, arcade.close_window, lambda: arcade.get_window().close()]
)
def test_closing_the_window_ends_the_game(stage, leave):
    view = Recorder("hide_view")
    view.on_key_press = lambda symbol, modifiers: leave()
    show(stage, view)
    stage.director.input.press_key(Key.ESCAPE)
    tick(stage.director)
    assert stage.director.ended and view.heard == [("hide_view",)]
    assert arcade.get_window() is view.window


def test_input_comes_as_arcades_events(stage):
    events = "key_press", "text", "text_motion_select", "mouse_press", "mouse_drag", "mouse_scroll"
    view, feed = show(stage, Recorder(*events, "mouse_release")), stage.director.input
    feed.press_key(Key.LSHIFT)
    feed.press_key(Key.LEFT)
    feed.type_text("é")
    feed.press_button((10.7, 20.2), MouseButton.RIGHT)
    feed.move_mouse((15, 18))
    feed.release_button((15, 18), MouseButton.RIGHT)
    feed.scroll((1, 2), (0, -1))
    feed.press_button((-5, 20))  # on a black bar
    tick(stage.director)
    shift, right = key.MOD_SHIFT, arcade.MOUSE_BUTTON_RIGHT
    assert view.heard == [
        ("key_press", key.LSHIFT, shift), ("key_press", key.LEFT, shift),
        ("text_motion_select", key.MOTION_LEFT), ("text", "é"),
        ("mouse_press", 10, 20, right, shift), ("mouse_drag", 15, 18, 5, -2, right, shift),
        ("mouse_release", 15, 18, right, shift), ("mouse_scroll", 1, 2, 0, -1),
    ]  # fmt: skip
    window = view.window
    assert window.keyboard[key.LEFT] and not window.keyboard[key.A] and window.mouse["y"] == 20


def test_timers_belong_to_the_view_that_set_them_even_from_its_constructor(stage):
    fired = []

    class Ticking(arcade.View):
        def __init__(self):
            super().__init__()
            arcade.schedule(lambda dt: fired.append(round(dt, 3)), 0.5)

    maker = Recorder()
    maker.on_update = lambda dt: fired or stage.director.push_scene(Ticking())
    show(stage, maker)
    tick(stage.director, 61)
    assert fired == [0.5, 0.5]
    show(stage, Scene())
    tick(stage.director, 60)
    stage.director.pop_to_scene_stack_level(2)
    tick(stage.director, 60)
    assert fired == [0.5, 0.5]


def test_an_ordinary_scene_owns_the_arcade_timers_that_it_sets(stage):
    fired = []

    class Level(Scene):
        def on_enter(self):
            arcade.schedule_once(lambda dt: fired.append("once"), 0.1)
            arcade.schedule(fired.append, 0.1)
            arcade.unschedule(fired.append)

    assert show(stage, Level()).children == ()
    tick(stage.director, 10)
    assert fired == ["once"]


def test_a_timer_set_outside_any_scene_runs_under_every_view(stage):
    fired = []
    arcade.schedule(lambda dt: fired.append(dt), 0.1)
    for _ in range(2):
        show(stage, Recorder())
        stage.director.tick(0.1)
    assert len(fired) == 2


def test_a_view_can_answer_and_be_answered(stage):
    dialog, answers = Recorder(), []

    async def question():
        answers.append(await ask(dialog))

    stage.scene.start_task(question())
    tick(stage.director)
    dialog.on_result = answers.append
    show(stage, Scene()).close("inner")
    tick(stage.director)
    scene_of(dialog).close("outer")
    tick(stage.director, 2)
    assert answers == ["inner", "outer"]


@pytest.mark.parametrize("window", [(100, 100), (300, 200), (151, 77), (333, 151)])
def test_a_view_has_the_design_size_in_any_window(stage, window):
    class Scrolled(arcade.View):
        def __init__(self):
            super().__init__(background_color=BLUE)
            self.camera = arcade.Camera2D(position=(1050, 50))
            self.corner = arcade.Camera2D(arcade.LBWH(50, 50, 50, 50))

        def on_draw(self):
            self.clear()
            self.camera.use()
            box(1000, 0, 50, 50)
            with self.corner.activate():
                box(-500, -500, 1000, 1000, GREEN)

    viewport = stage.director.viewport
    viewport.window_size = window
    view = show(stage, Scrolled())
    left, bottom, side, _ = viewport.window_rect
    pixels = stage.pixels()
    assert view.size == (100, 100)
    for (x, y), color in {(2, 2): RED, (47, 47): RED, (53, 47): BLUE, (53, 53): GREEN}.items():
        assert tuple(pixels[int(left + x * side / 100), int(bottom + y * side / 100)]) == color
    assert tuple(pixels[0, 0]) == (BLACK if left else RED)


def test_a_view_hears_of_a_new_design_size_even_if_it_was_covered(stage):
    view = show(stage, Recorder("resize"))
    show(stage, Scene())
    view.window.set_size(200, 50)
    stage.director.pop_scene()
    tick(stage.director, 2)
    assert view.heard == [("resize", 100, 100), ("resize", 200, 50)]
    assert stage.at(29, 29) == RED and stage.at(31, 29) == BLUE == stage.at(199, 49)


def test_a_view_stays_opaque_in_a_transition(stage):
    class Misty(Recorder):
        def on_draw(self):
            self.clear()
            box(0, 0, 100, 100, (255, 0, 0, 128))  # Arcade's blend leaves an alpha of 191

    stage.add(LayerColor(GREEN))
    stage.director.push_scene(Misty(), transitions.MoveInL(1))
    stage.director.tick(0)
    stage.director.tick(0.5)
    assert stage.at(10, 50) == (128, 0, 127) and stage.at(90, 50) == GREEN


def test_a_view_shows_under_an_overlay_even_if_it_never_ran(stage):
    dim = Scene()
    dim.overlay = True
    dim.add_child(LayerColor((0, 0, 0, 128)))
    stage.director.push_scene(view := Recorder("show_view", "hide_view"))
    show(stage, dim)
    assert stage.at(20, 20) == (127, 0, 0) and stage.at(50, 50) == (0, 0, 127)
    assert view.heard == [("show_view",), ("hide_view",)]


def test_a_view_that_is_cleaned_up_under_an_overlay_still_shows_in_the_transition(stage):
    show(stage, Recorder())
    show(stage, ViewScene(arcade.View(), overlay=True))
    stage.director.pop_to_root_scene(transitions.CrossFade(1))
    tick(stage.director)
    assert stage.at(20, 20) == RED


def test_a_view_can_be_an_overlay(stage):
    class Pause(Recorder):
        overlay = True

        def on_draw(self):
            self.clear()
            box(0, 0, 50, 50, (255, 0, 0, 128))

    stage.add(LayerColor(GREEN))
    show(stage, Pause())
    assert stage.at(10, 10) == (128, 127, 0) and stage.at(90, 90) == GREEN


def test_what_a_view_sets_is_its_own(stage):
    class Painted(arcade.View):
        def __init__(self, color, x):
            super().__init__()
            self.window.background_color = color
            self.window.set_mouse_visible(False)
            arcade.Camera2D(position=(x, 50)).use()

        def on_draw(self):
            self.clear()
            box(40, 40, 20, 20)

    first = show(stage, Painted(BLUE, 90))
    show(stage, Painted(GREEN, 10))
    assert stage.at(90, 50) == RED and stage.at(10, 50) == GREEN
    stage.director.replace_scene(Scene())
    tick(stage.director)
    assert first.window._mouse_visible
    stage.director.pop_scene()
    tick(stage.director)
    assert stage.at(10, 50) == RED and stage.at(90, 50) == BLUE
    assert not first.window._mouse_visible


def test_a_view_can_read_its_own_picture(stage):
    view, seen = Recorder(), []
    view.on_key_press = lambda *args: seen.append(
        (arcade.get_image().size, arcade.get_pixel(20, 20))
    )
    show(stage, view)
    stage.director.input.press_key(Key.S)
    tick(stage.director)
    assert seen == [((100, 100), RED)]


def test_a_layer_moves_its_view_and_the_mouse_with_it(stage):
    layer = stage.add(ViewLayer(view := Recorder("mouse_press"), position=(25, 25)))
    layer.scale, layer.opacity = 0.5, 0.5
    click(stage.director, (60, 60))
    click(stage.director, (40, 60))
    assert view.heard == [("mouse_press", 20, 20, 1, 0)]
    assert stage.lit_box() == (50, 50, 100, 100) and stage.at(60, 60) == (128, 0, 0)


def test_views_that_run_together_share_arcades_clock(stage):
    views = [stage.add(ViewLayer(Recorder("fixed_update"))).view for _ in range(2)]
    stage.director.tick(0.06)
    assert [len(view.heard) for view in views] == [3, 3] and views[0].window.time == 0.06


def test_everything_goes_with_the_scene(stage):
    class Busy(Recorder):
        def __init__(self):
            super().__init__()
            self.manager = arcade.gui.UIManager()
            self.manager.enable()
            arcade.schedule(self.on_update, 1)

    def framebuffers():
        made, freed = stage.renderer.ctx.stats.framebuffer
        return made - freed

    stage.pixels()
    gc.collect()
    stage.renderer.ctx.gc()
    before, view = framebuffers(), weakref.ref(show(stage, Busy()))
    assert framebuffers() == before + 1
    stage.director.pop_scene()
    tick(stage.director)
    assert framebuffers() == before
    gc.collect()
    assert view() is None


def test_wrong_views_are_refused(stage):
    class Forgetful(arcade.View):
        def __init__(self):
            pass

    with pytest.raises(LunarcadeError, match=r"make one with Recorder\(\)"):
        stage.director.push_scene(Recorder)
    with pytest.raises(LunarcadeError, match=r"must call super\(\).__init__"):
        stage.director.push_scene(Forgetful())
    with pytest.raises(LunarcadeError, match="made for another window"):
        stage.director.push_scene(arcade.View(window=object()))
    with pytest.raises(LunarcadeError, match="on the stack already"):
        stage.director.push_scene(show(stage, Recorder()))
