"""A line of text with its styles. Rich's `Text` takes too long to make, for an answer with thousands of lines.

line("  ", styled("H100", "bold")) == Line("  H100", ((2, 6, "bold"),))
"""

from dataclasses import dataclass

from kg.cli.tables import cell_len, harmless


@dataclass(slots=True)
class Line:
    plain: str = ""
    spans: tuple[tuple[int, int, str], ...] = ()
    """The start, the end and rich's name for the style of each."""

    @property
    def cell_len(self) -> int:
        return cell_len(self.plain)


def styled(text: str, style: str = "") -> Line:
    text = harmless(text)
    return Line(text, ((0, len(text), style),) if style else ())


def line(*parts: str | Line) -> Line:
    joined, spans = "", []
    for part in parts:
        if isinstance(part, str):
            joined += harmless(part)
            continue
        for start, end, style in part.spans:
            spans.append((len(joined) + start, len(joined) + end, style))
        joined += part.plain
    return Line(joined, tuple(spans))


def padded(text: str, room: int, style: str = "") -> Line:
    return line(styled(text, style), " " * (room - cell_len(text)))
