import gc
import weakref

import PIL.Image
import pytest

from lunarcade import Image, Sprite
from lunarcade import actions as a
from lunarcade.core import table
from support.actions import Playing


def frames(*widths):
    return [Image(PIL.Image.new("RGB", (width, 1))) for width in widths]


class Watched(Sprite):
    @Sprite.image.setter
    def image(self, image):
        Sprite.image.fset(self, image)
        self.widths.append(image.size.width)


def test_a_class_with_its_own_image_setter_is_given_each_frame(director, scene):
    sprite = scene.add_child(Watched())
    sprite.widths = []
    sprite.image = frames(9)[0]
    sprite.run_action(a.Animate(a.Animation(frames(1, 2, 3), 1, restore=True)))
    for _ in range(8):
        director.tick(0.5)
    assert sprite.widths == [9, 1, 2, 3, 9]


def test_only_a_change_of_frame_is_written():
    playing = Playing(a.Animate(a.Animation(frames(1, 1, 3), 1)))
    revisions = table.revisions()
    playing.after(0.5)
    assert table.revisions() == revisions
    playing.after(0.5)
    assert table.revisions()[table.IMAGE] != revisions[table.IMAGE]
    assert table.revisions()[table.SIZE] == revisions[table.SIZE]
    playing.node.image = frames(7)[0]
    assert [playing.after(0.5).content_size.width for _ in range(2)] == [7, 3]


@pytest.mark.parametrize("stops", [False, True])
def test_the_sprite_keeps_the_last_frame_alive_and_the_run_lets_go_of_the_others(stops):
    images = frames(1, 2, 3)
    playing, alive = Playing(a.Animate(a.Animation(images, 1))), list(map(weakref.ref, images))
    del images
    gc.collect()
    playing.after(2.5 if stops else 9)
    playing.run.stop()
    gc.collect()
    assert [each() for each in alive] == [None, None, playing.node.image]
    assert playing.node.image.size.width == 3


def test_each_sprite_shows_its_own_animation(director, scene):
    shared, sprites = frames(1, 2, 3), [scene.add_child(Sprite()) for _ in range(4)]
    walk = a.Animate(a.Animation(shared[:2], 1))
    actions = [
        a.Animate(a.Animation(shared, 1, units=[1, 0, 2])),
        a.Animate(a.Animation(shared, 1, units=[2, 1, 1])),
        walk + walk,
        a.Animate(a.Animation(frames(5, 0, 6), 1)),
    ]
    for sprite, action in zip(sprites, actions, strict=True):
        sprite.run_action(action)
    shown = []
    for _ in range(3):
        director.tick(1)
        shown.append([sprite.image.size.width for sprite in sprites])
    assert shown == [[1, 1, 1, 5], [3, 1, 2, 0], [3, 2, 1, 6]]


def test_each_round_restores_the_image_that_it_found():
    show = a.Animate(a.Animation(frames(1, 2), 1, restore=True))
    playing = Playing((show + a.DelayTime(1)).forever())
    assert playing.after(2.5).content_size.width == 10
    playing.node.image = frames(7)[0]
    assert [playing.after(1).content_size.width for _ in range(3)] == [1, 2, 7]


def test_an_animation_with_no_frames_changes_nothing():
    playing = Playing(a.Animate(a.Animation([], 1)))
    assert (playing.run.done, playing.node.content_size.width) == (True, 10)
