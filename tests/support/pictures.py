"""Small images in which every mistake of turning or mirroring shows."""

import PIL.Image

RED, GREEN, BLUE, WHITE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)


def quartered(size=(20, 20)):
    """Red and green above, blue and white below."""
    pixels = PIL.Image.frombytes("RGB", (2, 2), bytes(RED + GREEN + BLUE + WHITE))
    return pixels.resize(size, PIL.Image.Resampling.NEAREST).convert("RGBA")


def quarters_at(pixels, x, y):
    """Return the colours above left, above right, below left and below right of a point."""
    return [tuple(pixels[x + dx, y + dy]) for dy in (4, -4) for dx in (-4, 4)]
