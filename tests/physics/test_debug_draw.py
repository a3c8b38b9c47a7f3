from lunarcade import Camera, Node, physics


def test_a_contact_is_marked_where_it_is_now(stage):
    physics.World(stage.scene, debug_draw=True)
    physics.terrain(stage.scene, [(0, 0, 100, 20)])
    physics.Body(stage.add(Node(position=(20, 30))), physics.Circle(10), walk_speed=50)
    stage.director.tick(0)
    stage.director.tick(1)
    assert stage.at(70, 19) == (255, 230, 0) != stage.at(20, 18)


def test_shapes_are_drawn_where_a_camera_shows_them_until_it_is_turned_off(stage):
    world = physics.World(stage.scene, gravity=(0, 0), debug_draw=True)
    camera = stage.add(Camera(zoom=2))
    physics.Body(camera.add_child(Node(position=(510, 500))), physics.Box((10, 20)))
    camera.center = 500, 500
    stage.director.tick(0)
    assert all(abs(a - b) <= 1 for a, b in zip(stage.lit_box(), (60, 30, 80, 70), strict=True))
    assert stage.scene.children == (camera,)
    world.debug_draw = False
    assert stage.pixels().max() == 0
