"""A point that is converted during a frame is where that frame draws it."""

import pytest

from lunarcade import (
    Camera,
    CustomListener,
    DirectorEvent,
    KeyListener,
    Node,
    Parallax,
    Scene,
    TouchListener,
    actions,
    overlapping,
    overlaps,
    physics,
)


class World(Scene):
    """A hero that a camera follows, and things that stand about in all kinds of spaces."""

    def __init__(self, **manner):
        super().__init__()
        self.camera = self.add_child(Camera(bounds=(-900, -900, 3000, 3000)))
        self.hero = self.camera.add_child(Node())
        self.camera.follow(self.hero, **manner)
        far = self.camera.add_child(Parallax(0.5))
        inner = self.camera.add_child(Camera(zoom=2))
        inner.follow(inner.add_child(Node()), lag=0.3)
        inner.children[0].run_action(actions.MoveBy(1, (300, 0)))
        spaces = self.camera, far, far.add_child(Parallax(0.2)), inner
        self.things = [self.hero, *(each.add_child(Node(position=(30, 40))) for each in spaces)]

    def survey(self):
        points = [thing.to_world((1, 2)) for thing in self.things]
        points += [thing.to_local((5, 6)) for thing in self.things]
        return [n for each in (*points, self.camera.center, self.camera.view) for n in each]


def start(director, **manner):
    director.viewport.set_design((200, 100))
    director.viewport.window_size = 330, 165
    director.run_with_scene(world := World(**manner))
    director.tick(0)
    return world


CHANGES = {
    "target": lambda world: setattr(world.hero, "x", world.hero.x + 33.3),
    "zoom": lambda world: setattr(world.camera, "zoom", world.camera.zoom * 1.1),
    "scale": lambda world: setattr(world.camera, "scale", world.camera.scale * 1.1),
    "rotation": lambda world: setattr(world.camera, "rotation", world.camera.rotation + 9),
    "center": lambda world: setattr(world.camera, "center", (400, 300)),
    "bounds": lambda world: setattr(world.camera, "bounds", (200, 200, 900, 900)),
    "shake": lambda world: world.camera.shake(9, 1),
}


@pytest.mark.parametrize("manner", [{}, {"lag": 0.5, "slack": (4, 4), "offset": (9, 0)}])
@pytest.mark.parametrize("change", CHANGES)
def test_a_timer_is_told_what_the_frame_will_draw(director, manner, change):
    world, told = start(director, **manner), []
    world.time_scale = 0.5
    world.hero.run_action(actions.MoveBy(1, (0, 200)))
    world.schedule(lambda dt: (CHANGES[change](world), told.append(world.survey())))
    director.tick(0)
    for _ in range(4):
        director.tick(0.05)
        assert told[-1] == pytest.approx(world.survey())


def test_asking_does_not_change_the_path(director):
    paths = []
    for asks in False, True:
        director.replace_scene(world := World(lag=0.5))
        director.tick(0)
        world.hero.position = 500, 200
        world.camera.shake(5, 1)
        if asks:
            world.schedule(lambda dt, world=world: world.survey())
            world.schedule(lambda dt, camera=world.camera: setattr(camera, "center", camera.center))
        paths.append([director.tick(0.05) or world.camera.position for _ in range(9)])
    assert paths[0] == paths[1]


def test_a_scene_is_told_of_its_first_frame(director):
    class Level(World):
        def on_enter(self):
            self.hero.position = 700, 300
            self.told = self.survey()

    director.run_with_scene(level := Level())
    director.tick(0.1)
    assert level.told == pytest.approx(level.survey())


def test_a_scene_under_an_overlay_stays_as_it_is_drawn(director):
    world, menu = start(director), Scene()
    menu.overlay = True
    director.push_scene(menu)
    director.tick(0)
    before = world.camera.to_world((0, 0))
    world.hero.x += 50
    assert world.camera.to_world((0, 0)) == before


def test_a_listener_before_drawing_sees_what_physics_did(director):
    world, told = start(director, lag=0.2), []
    physics.World(world, gravity=(0, 0))
    physics.Body(world.hero, physics.Circle(5)).velocity = 600, 0
    world.add_listener(
        CustomListener(DirectorEvent.BEFORE_DRAW, lambda _: told.append(world.survey()))
    )
    for _ in range(6):
        director.tick(1 / 60)
        assert told[-1] == pytest.approx(world.survey())
    assert world.hero.x == pytest.approx(50)


def test_a_touch_goes_by_what_the_player_saw(director):
    world, told = start(director, lag=0.1), []
    world.hero.x = 500
    director.tick(0.02)
    world.add_listener(
        TouchListener(lambda touch: told.append(world.camera.to_local(touch.position)))
    )
    seen = world.camera.to_local((20, 30))
    director.input.press_button((20, 30))
    director.tick(0.02)
    assert told == [seen] != [world.camera.to_local((20, 30))]


def test_a_handler_that_moves_the_target_gets_both_answers(director):
    world, told = start(director), []

    def jump(event):
        world.hero.x = 500
        drawn = world.hero.to_world((0, 0))
        told.extend([drawn, world.camera.to_local(drawn), world.camera.to_local((0, 50))])

    world.add_listener(KeyListener(jump))
    director.input.press_key(32)
    director.tick(0.02)
    assert told == [pytest.approx(point, abs=0.5) for point in ((100, 50), (500, 0), (-100, 0))]


def test_from_lua_under_a_parallax_node(lua):
    lua("""
        local camera, hero, parallax = lunarcade.Camera:create(), cc.Node:create(), cc.ParallaxNode:create()
        far = cc.Node:create()
        local inner = cc.ParallaxNode:create()
        parallax:addChild(inner, 0, cc.p(0.5, 1), cc.p(7, 0))
        inner:addChild(far, 0, cc.p(2, 1), cc.p(0, 0))
        scene:addChild(camera); camera:addChild(hero); camera:addChild(parallax)
        camera:follow(hero)
        function ask()
          local at = far:convertToWorldSpace(cc.p(0, 0))
          return at.x .. " " .. far:getNodeToWorldAffineTransform().tx .. " " .. camera:getView().x
        end
        scene:scheduleUpdateWithPriorityLua(function() hero:setPositionX(hero:getPositionX() + 20); told = ask() end, 0)
    """)  # fmt: skip
    for _ in range(3):
        lua.tick()
    assert lua("print(told)") == lua("print(ask())") == "54 54 -40"


def test_a_camera_in_a_scene_that_has_yet_to_run_looks_ahead():
    camera = Scene().add_child(Camera())
    camera.follow(hero := camera.add_child(Node()))
    hero.position = 700, 300
    assert camera.center == (700, 300)


@pytest.mark.parametrize("added_later", [False, True])
def test_a_camera_follows_a_target_in_another_camera(director, added_later):
    scene, outer, inner, told = Scene(), Camera(), Camera(), []
    scene.add_child(outer)
    director.run_with_scene(scene)
    if added_later:
        director.tick(0)
    inner.follow(hero := outer.add_child(inner).add_child(Node()), lag=0.5)
    outer.follow(hero)
    scene.schedule(lambda dt: (setattr(hero, "x", hero.x + 40), told.append(hero.to_world((0, 0)))))
    for _ in range(4):
        director.tick(0.1)
    assert told[-1] == pytest.approx(hero.to_world((0, 0)))
    assert told[-1] == pytest.approx((480, 270), abs=1)


def test_overlaps_go_by_the_same_places(director):
    world, told = start(director), []

    def ask(dt):
        world.hero.x += 100
        for thing in world.things:
            thing.content_size = 2, 2
            middle = thing.to_world((1, 1))
            told.append(overlaps(thing, middle) and thing in overlapping(middle, world.things))

    world.schedule(ask)
    director.tick(0)
    director.tick(0.1)
    assert told and all(told)
