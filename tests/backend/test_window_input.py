"""Forwarding, with the events that pyglet's windows dispatch."""

from lunarcade import TextListener


def test_typed_text_is_whole_characters_without_enter(renderer, director, scene):
    from lunarcade.backend.window_input import WindowInput  # Arcade is set up by now

    heard, forwarder = [], WindowInput(director, None)
    scene.add_listener(TextListener(lambda event: heard.append(event.text)))
    for text in "é", "\r", "\ud83d", "\ude00", "a":  # the halves of an emoji, as on Windows
        forwarder.on_text(text)
    director.tick(0)
    assert heard == ["é", "😀", "a"]
