"""Deals a pack whose images the loading scene has made ready."""

from gallery_page import Page

from lunarcade import Sprite, easing
from lunarcade.actions import DelayTime, MoveTo, RotateBy

SUITS = "Spades", "Hearts", "Clubs", "Diamonds"
RANKS = "A", *map(str, range(2, 11)), "J", "Q", "K"


class Cards(Page):
    def __init__(self) -> None:
        super().__init__("Loaded")
        for row, suit in enumerate(SUITS):
            for column, rank in enumerate(RANKS):
                image = f":resources:images/cards/card{suit}{rank}.png"
                card = self.add_child(Sprite(image, position=(480, -60)))
                card.scale = 0.47
                deal = MoveTo(0.6, (60 + 70 * column, 400 - 105 * row)) | RotateBy(0.6, 360)
                turn = DelayTime(0.03 * (len(RANKS) * row + column))
                card.run_action(turn + deal.eased(easing.CUBIC_OUT))
