"""What the widgets that show one label have in common."""

from lunarcade.nodes.label import Label
from lunarcade.ui.widget import Widget


class Captioned(Widget):
    _caption: Label

    @property
    def label(self) -> Label:
        """The label that shows the text. Change it for an outline, say."""
        return self._caption

    @property
    def text(self) -> str:
        return self._caption.text

    @text.setter
    def text(self, text: str) -> None:
        self._caption.text = text
        self._refresh()
