"""A batch follows its tree from frame to frame, and redoes only what has changed."""

import numpy as np
import pytest

from lunarcade import Backdrop, Label, LayerColor, Node, Rect, RenderTexture, Sprite
from lunarcade.backend.quads import TreePainter
from lunarcade.core import family
from lunarcade.drawing.batch import Batch, Changes, PixelGrid
from lunarcade.drawing.canvas import Canvas
from lunarcade.drawing.tree import Tree
from lunarcade.nodes.plate import Plate
from support.churn import Churn

GRID = PixelGrid(Rect(0, 0, 100, 100), 1)


def made(root, grid=GRID):
    batch = Batch()
    batch.refresh(root, grid)
    return batch


def roomy(root):
    """Return a batch that has had to grow once, as any does whose tree gains nodes."""
    batch = made(root)
    root.add_child(Node())
    batch.refresh(root, GRID)
    return batch


def assert_alike(batch, other):
    for name in "images", "manners", "parts", "colors", "corners":
        ours, theirs = (getattr(each.quads, name)[each.shown] for each in (batch, other))
        np.testing.assert_allclose(ours, theirs, rtol=0, atol=1e-3, err_msg=name)
    calls = [
        [(run.length, run.blend, len(run.clips), run.stencil_of < 0) for run in each.runs(images)]
        for each in (batch, other)
        for images in [each.quads.images]
    ]
    assert calls[0] == calls[1]


def back_to_front(node):
    children = sorted(node._ordered_children(), key=lambda child: child.z_order)
    behind = [below for child in children if child.z_order < 0 for below in back_to_front(child)]
    rest = [below for child in children if child.z_order >= 0 for below in back_to_front(child)]
    return [*behind, node, *rest]


@pytest.mark.parametrize("seed", range(8))
def test_after_any_changes_it_is_as_one_made_from_nothing(seed):
    churn, batch, seldom = Churn(root := Node(), seed), Batch(), Batch()
    for frame in range(100):
        churn.step()
        grid = GRID._replace(density=1 + frame // 90)
        batch.refresh(root, grid)
        assert_alike(batch, made(root, grid))
        if frame % 7 == 0:
            seldom.refresh(root, grid)
            assert_alike(seldom, batch)


@pytest.mark.parametrize("seed", range(4))
def test_the_draw_order_is_that_of_the_tree_although_it_does_not_run(seed):
    churn, tree = Churn(root := Node(), seed), Tree(root, will_grow=True)
    for _ in range(80):
        churn.step()
        if tree.update() is None:
            tree = Tree(root, will_grow=True)
        drawn = tree.nodes(tree.draw_order())
        assert drawn == sorted(back_to_front(root), key=lambda node: node.global_z_order)


@pytest.mark.parametrize("overwrites", [True, False])
def test_the_card_gets_every_change(stage, monkeypatch, overwrites):
    monkeypatch.setattr("lunarcade.backend.shaders._LARGE", 0)
    monkeypatch.setattr(Canvas, "painter", Canvas.painter)
    kept, other = stage.renderer.trees, TreePainter(stage.renderer.ctx)
    monkeypatch.setattr(kept, "_may_overwrite", overwrites)
    churn, other.atlas = Churn(stage.scene, 8), kept.atlas
    for _ in range(60):
        churn.step()
        stage.director.tick(0)
        pixels = stage.pixels()
        with monkeypatch.context() as afresh:
            afresh.setattr(stage.renderer, "trees", other)
            assert (stage.pixels() == pixels).all()
        other.begin_frame()
        other.end_frame()
    assert pixels.any()


@pytest.fixture
def scenery():
    root = Node()
    for _ in range(500):
        root.add_child(LayerColor(size=(4, 4), position=(50, 50)))
    return root


def test_a_node_that_comes_or_goes_leaves_the_quads_of_the_rest_alone(scenery):
    batch, spark = roomy(scenery), LayerColor(size=(4, 4))
    for change, count in (lambda: scenery.add_child(spark), 501), (spark.remove_from_parent, 500):
        change()
        changes = batch.refresh(scenery, GRID)
        spans = changes.corners, changes.colors, *changes.textures
        assert [span.stop - span.start for span in spans] == [1, 1, 1]
        assert len(batch.shown) == count


def test_a_z_order_changes_only_the_indices_and_a_flip_only_the_texture(scenery):
    sprite = scenery.add_child(Sprite(Churn(scenery, 0).image()))
    batch = made(scenery)
    sprite.z_order = -1
    assert batch.refresh(scenery, GRID) == Changes(shown=True, runs=True)
    sprite.flip_x, sprite.image = True, sprite.image
    changes = batch.refresh(scenery, GRID)
    assert changes.textures and not (changes.corners or changes.colors or changes.shown)


def test_only_the_label_that_changed_is_asked_again(scenery, monkeypatch):
    labels = [scenery.add_child(Label(str(number))) for number in range(5)]
    batch, asked, ask = roomy(scenery), [], Label._drawn_quads
    monkeypatch.setattr(Label, "_drawn_quads", lambda *call: asked.append(call[0]) or ask(*call))
    labels[0].x, labels[1].opacity, labels[2].z_order, labels[3].text = 5, 0.5, 3, "new"
    labels[4].remove_from_parent()
    batch.refresh(scenery, GRID)
    assert asked == [labels[3]]


def test_images_that_are_out_of_view_are_left_out_until_they_return(scenery):
    batch = made(scenery)
    for x, count in (49, 500), (51, 0), (-53, 500), (-55, 0):
        scenery.x = x
        batch.refresh(scenery, GRID)
        assert len(batch.shown) == count


def test_it_keeps_up_with_more_adoptions_than_are_remembered(scenery):
    batch, elsewhere, child = roomy(scenery), Node(), Node()
    scenery.children[0].remove_from_parent()
    for _ in range(len(family._moves) // 2):
        elsewhere.add_child(child).remove_from_parent()
    batch.refresh(scenery, GRID)
    assert len(batch.shown) == 499


def test_a_plate_is_made_again_for_a_new_zoom_or_shape():
    plate = (root := Node()).add_child(Plate(radius=4))
    plate.content_size = 20, 20
    batch = made(root)
    for change in lambda: setattr(root, "scale", 3), lambda: plate.shape(6, 1):
        before = batch.images()
        change()
        batch.refresh(root, GRID)
        assert batch.images() == made(root).images() != before


def test_a_backdrop_that_a_texture_saw_from_elsewhere_still_fills_the_screen():
    backdrop = (root := Node()).add_child(Backdrop(Churn(root, 0).image()))
    batch, backdrop.x = made(root), 500
    RenderTexture((100, 100)).draw(root)
    batch.refresh(root, GRID)
    assert_alike(batch, made(root))
