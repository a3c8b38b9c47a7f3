import gc

import numpy as np
import pytest

from lunarcade import Image, Node, NodeError, Sprite, SpriteGroup
from lunarcade.core import table
from support.pictures import BLACK, quartered

DOT = Image(quartered((10, 10)))


def test_the_arrays_and_the_sprites_are_one_state():
    group = SpriteGroup(DOT, 3)
    first, second, third = group.sprites
    group.positions = [(1, 2), (3, 4), (5, 6)]
    group.positions[1:, 0] += 10
    group.rotations += [0, 90, 0]
    group.scales[2], group.opacities = (2, 3), [2, 0.5, np.nan]
    first.x = 7
    assert group.positions.tolist() == [[7, 2], [13, 4], [15, 6]]
    assert (second.rotation_skew, third.scale_y, group.children) == ((90, 90), 3, group.sprites)
    assert [sprite.opacity for sprite in group.sprites] == [1, 0.5, 0]


def test_a_rotation_written_to_the_array_turns_the_sprite_without_shear():
    group, single = SpriteGroup(DOT, 1), Sprite(DOT)
    group.rotations[0] = single.rotation = 30
    assert group.sprites[0].bounding_box == single.bounding_box


def test_an_array_that_is_kept_still_moves_what_is_drawn_and_costs_nothing_at_rest(stage):
    positions = stage.add(SpriteGroup(DOT, 2)).positions
    for place in (20, 30), (60, 70):
        positions[:] = place
        stage.director.tick(0)
        assert stage.lit_box() == (place[0] - 5, place[1] - 5, place[0] + 5, place[1] + 5)
    stage.director.tick(0)
    assert stage.at(20, 30) == BLACK and stage.renderer.trees.uploads == 0


def test_an_array_that_outlives_its_group_cannot_reach_other_nodes():
    positions = SpriteGroup(DOT, 200).positions[:, 0]
    gc.collect()
    others = [Node() for _ in range(table._rows_made - table.rows_in_use())]
    positions[:] = 5
    assert not any(node.x for node in others)


def test_groups_fit_into_a_table_with_holes_and_give_their_rows_back():
    scattered = [Node(position=(1, 1)) for _ in range(300)][::2]
    sizes = []
    for _ in range(6):
        group = SpriteGroup(DOT, 500)
        group.positions[:, 1] = range(500)
        assert [sprite.y for sprite in group.sprites] == list(range(500))
        group.remove_all_children()
        del group
        sizes.append(table._rows_made)
    assert sizes[-1] == sizes[1] and {node.position for node in scattered} == {(1, 1)}


def test_an_empty_group_has_empty_arrays():
    group = SpriteGroup(DOT, 0)
    group.positions += 1
    assert (group.positions.shape, group.rotations.shape) == ((0, 2), (0,))


@pytest.mark.parametrize(
    ("count", "message"), [(-1, "whole number"), (2.5, "whole"), (10**9, "nodes at once")]
)
def test_a_count_that_cannot_be_is_refused_at_once(count, message):
    before = table.rows_in_use()
    with pytest.raises(NodeError, match=message):
        SpriteGroup(DOT, count)
    assert table.rows_in_use() <= before + 1
