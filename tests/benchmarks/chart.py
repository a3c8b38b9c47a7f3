"""Draw the sprite benchmark's frames as bars, in SVG."""

from html import escape

LEFT, WIDTH, LINE = 270, 420, 22
COLORS = {True: ("#6b7280", "#c9ced6"), False: ("#1d4ed8", "#9db9f5")}


def draw_chart(groups):
    """Each group is a title and its bars: a name, the frame, its part before the driver, a peer?"""
    unit = WIDTH / max(bar[1] for _, bars in groups for bar in bars)
    parts, y = [], 28

    def text(x, words, style=""):
        parts.append(f'<text x="{x:.0f}" y="{y}" {style}>{escape(words)}</text>')

    text(
        12,
        "A frame on software OpenGL; shorter is better. Dark: before the driver. Blue: Lunarcade.",
    )
    for title, bars in groups:
        y += LINE + 10
        text(12, title, 'font-weight="bold"')
        for name, frame, before, is_peer in bars:
            y += LINE
            text(LEFT - 8, name, 'text-anchor="end"')
            for length, color in zip((frame, before), COLORS[is_peer][::-1], strict=True):
                size = f'width="{length * unit:.1f}" height="15"'
                parts.append(f'<rect x="{LEFT}" y="{y - 12}" {size} fill="{color}"/>')
            text(LEFT + frame * unit + 6, f"{frame:.1f} ms")
    size = f'width="{LEFT + WIDTH + 80}" height="{y + 16}"'
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">'
    )
    return "\n".join([head, f'<rect {size} fill="white"/>', *parts, "</svg>\n"])
