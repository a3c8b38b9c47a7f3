"""Every easing: its curve, and a dot that an action moves along it."""

from gallery_page import ACCENT, DIM, Page

from lunarcade import Label, LayerColor, Node, easing
from lunarcade.actions import DelayTime, MoveBy, Place

WIDTH, HEIGHT, COLUMNS = 84, 42, 8

CURVES = {name.lower(): getattr(easing, name) for name in easing.__all__ if name.isupper()}
for shape in "in", "out", "in_out":
    CURVES[f"elastic_{shape}"] = getattr(easing, f"elastic_{shape}")()
    CURVES[f"power_{shape}(3)"] = getattr(easing, f"power_{shape}")(3)
CURVES["bezier"] = easing.bezier(0, 1.6, -0.6, 1)


def plot(name: str, curve: easing.Easing) -> Node:
    chart = LayerColor((34, 40, 68), (WIDTH, HEIGHT))
    chart.add_child(Label(name, 12, color=DIM, position=(WIDTH / 2, -14)))
    for step in range(WIDTH + 1):
        chart.add_child(LayerColor(DIM, (1, 1), position=(step, HEIGHT * curve(step / WIDTH))))
    dot = chart.add_child(LayerColor(ACCENT, (7, 7)))
    # Two moves at once add up: time goes steadily to the right, and the eased value goes up.
    trace = MoveBy(2, (WIDTH, 0)) | MoveBy(2, (0, HEIGHT)).eased(curve)
    dot.run_action((Place((-3, -3)) + trace + DelayTime(0.5)).forever())
    return chart


class Easings(Page):
    def __init__(self) -> None:
        super().__init__("Easings")
        for index, (name, curve) in enumerate(sorted(CURVES.items())):
            row, column = divmod(index, COLUMNS)
            self.add_child(plot(name, curve)).position = 25 + 118 * column, 410 - 92 * row
