from lunarcade import Key, KeyListener, Scene, TextListener, TouchListener


def test_the_second_of_two_quick_clicks_goes_to_the_new_scene(director, scene):
    dialog, heard = Scene(), []
    dialog.add_listener(TouchListener(lambda e: True, on_end=lambda e: heard.append(e.position)))
    scene.add_listener(TouchListener(lambda e: True, on_end=lambda e: director.push_scene(dialog)))
    for place in (1, 1), (2, 2):
        director.input.press_button(place)
        director.input.release_button(place)
    director.tick(0)
    director.tick(0)
    assert (director.scene_stack, heard) == ((scene, dialog), [(2, 2)])


def test_a_release_that_has_waited_does_not_stick(director, scene):
    released = []
    scene.add_listener(KeyListener(lambda e: director.push_scene(Scene()), released.append))
    director.input.press_key(Key.P)
    director.input.release_key(Key.P)
    director.tick(0)
    director.pop_scene()
    director.tick(0)
    director.tick(0)
    assert (len(released), director.input.is_key_down(Key.P)) == (1, False)


def test_the_key_that_opens_a_scene_is_not_typed_into_it(director, scene):
    chat, typed = Scene(), []
    chat.add_listener(TextListener(lambda e: typed.append(e.text)))
    scene.add_listener(KeyListener(lambda e: director.push_scene(chat)))
    for key, text in (Key.T, "t"), (Key.H, "h"):
        director.input.press_key(key)
        director.input.type_text(text)
    director.tick(0)
    director.tick(0)
    assert typed == ["h"]
