"""A small typesetter, so that tests can lay one made-up paper out in many ways."""

import textwrap
from dataclasses import dataclass

TITLE = "Fuse: Attention Kernels That Stay in Shared Memory on Every Card"
ABSTRACT = (
    "We present Fuse, a kernel that keeps its tiles in shared memory and so avoids most traffic to the slower levels. "
    "It runs twice as fast as the vendor library on long inputs and needs no tuning by its users."
)
SECTIONS = ["1 Introduction", "2 Design", "3 Experimental Setup"]
APPENDIX = "A More Results"


def paragraph(number):
    sentence = "Step {}.{} moves one more tile of the input through the card and then waits for all of the others."
    return " ".join(sentence.format(number, index) for index in range(5))


PARAGRAPHS = [[paragraph(10 * section + index) for index in range(7)] for section in range(3)]
BODY = "\n\n".join(
    [
        *(text for name, texts in zip(SECTIONS, PARAGRAPHS, strict=True) for text in (name, *texts)),
        APPENDIX,
        paragraph(99),
    ]
)


SIGNS = {"cross": "100 60 m 500 460 l S 100 460 m 500 60 l S", "plus": "300 60 m 300 460 l S 100 260 m 500 260 l S"}
SIGNS["dash"] = "50 260 m 550 260 l S"
TURNS = {0: "1 0 0 1 0 0", 90: "0 1 -1 0 792 0", 180: "-1 0 0 -1 612 792", 270: "0 -1 1 0 0 612"}


@dataclass
class Text:
    x: float
    y: float
    text: str
    size: float = 9
    bold: bool = False
    sideways: bool = False
    state: str = ""
    """Operators that precede it, such as a colour or a clipping path."""
    splice: str = ""
    """Operators that are drawn in place of its `@`, such as a glyph of the font /X."""

    def drawn(self):
        escaped = self.text.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)")
        turn = "0 1 -1 0" if self.sideways else "1 0 0 1"
        font = f"/F{int(self.bold)} {self.size} Tf"
        if self.splice:
            escaped = escaped.replace("@", f") Tj {self.splice} 0 Ts {font} (")
        return f"q {self.state} BT {font} {turn} {self.x} {792 - self.y} Tm ({escaped}) Tj ET Q"


@dataclass
class Drawn:
    """Operators as they stand."""

    operators: str

    def drawn(self):
        return self.operators


def stream(content, entries=""):
    return f"<< {entries} /Length {len(content)} >>\nstream\n{content}\nendstream"


def symbol_font(name, code, character):
    """A font that says of one code that it is `character`."""
    mapping = f"1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfchar <{code:02x}> <{ord(character):04x}>"
    widths = f"/FirstChar {code} /LastChar {code} /Widths [600]"
    font = f"<< /Type /Font /Subtype /Type1 /BaseFont /{name} {widths} /ToUnicode 6 0 R >>"
    return font, stream(f"begincmap {mapping} endbfchar endcmap")


def nameless_font(code, sign):
    """A font that only draws one sign."""
    return (
        "<< /Type /Font /Subtype /Type3 /FontBBox [0 0 600 600] /FontMatrix [.001 0 0 .001 0 0] "
        f"/CharProcs << /g 6 0 R >> /Encoding << /Differences [{code} /g] >> "
        f"/FirstChar {code} /LastChar {code} /Widths [600] >>",
        stream(f"600 0 0 {'240 600 280' if sign == 'dash' else '0 600 600'} d1 45 w {SIGNS[sign]}"),
    )


def pdf(pages, trailer="", picture=False, font=("null", "null"), figure=(), rotate=0):
    """Courier, whose fixed width makes a line's length known. `font` is /X, and `/Figure Do` draws `figure`."""
    courier = "<< /Type /Font /Subtype /Type1 /BaseFont /{} /Encoding /WinAnsiEncoding >>"
    fonts = "/Font << /F0 3 0 R /F1 4 0 R /X 5 0 R >> /ExtGState << /Clear << /ca 0 >> >>"
    kids = " ".join(f"{8 + 2 * index} 0 R" for index in range(len(pages)))
    objects = ["<< /Type /Catalog /Pages 2 0 R >>", f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>"]
    objects += [courier.format("Courier"), courier.format("Courier-Bold"), *font]
    form = f"/Type /XObject /Subtype /Form /BBox [0 0 612 792] /Resources << {fonts} >>"
    objects.append(stream("\n".join(text.drawn() for text in figure), form))
    for texts in pages:
        content = "\n".join([f"{TURNS[rotate]} cm", *(text.drawn() for text in texts)])
        if picture:
            content += "\nq 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q"
        objects.append(
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {'792 612' if rotate % 180 else '612 792'}] /Rotate {rotate} "
            f"/Resources << {fonts} /XObject << /Figure 7 0 R >> >> /Contents {len(objects) + 2} 0 R >>"
        )
        objects.append(stream(content))
    file, index = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        index += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(objects) + 1
    file += f"xref\n0 {size}\n{index}trailer\n<< /Size {size} /Root 1 0 R {trailer} >>\nstartxref\n{len(file)}\n%%EOF\n"
    return file.encode("cp1252")


def prose(y, text, x=60, characters=90, **style):
    return [Text(x, y + 11 * index, line, **style) for index, line in enumerate(textwrap.wrap(text, characters))]


def table(y, rows, x=80, size=8):
    return [
        Text(x + 110 * column, y + 12 * row, cell, size)
        for row, cells in enumerate(rows)
        for column, cell in enumerate(cells)
        if cell
    ]


def rule(left, right, y):
    return Drawn(f"0.4 w {left} {792 - y} m {right} {792 - y} l S")


def one_page(*lower):
    """A short paper that leaves the page free below a height of 330."""
    top = [Text(90, 70, TITLE[:45], 16, True), Text(60, 110, "Abstract", 11, True), *prose(125, ABSTRACT)]
    top += [Text(60, 180, "1 Introduction", 11, True), *prose(195, paragraph(1))]
    return [*top, Text(60, 280, "2 Evaluation", 11, True), *prose(295, paragraph(2)[:195]), *lower]


def paper_pages(*, columns=2, label="Abstract", references="References", leading=11):
    pages = [[Text(90, 90 + 20 * index, line, 16, True) for index, line in enumerate(textwrap.wrap(TITLE, 40))]]
    pages[0] += [Text(200, 140, "Ann Author, B. Writer", 11), Text(200, 154, "University of Somewhere", 10)]
    width = 510 / columns
    column, y = 0, 190

    def put(text, bold=False):
        nonlocal column, y
        for line in textwrap.wrap(text, int((width - 18) / 5.4)):
            if y > 715:
                column = (column + 1) % columns
                pages.extend([] if column else [[]])
                y = 190 if len(pages) == 1 else 80
            pages[-1].append(Text(60 + column * width, y, line, 11 if bold else 9, bold))
            y += leading
        y += leading * 0.7

    if label.isalpha():
        put(label, bold=True)
    put(ABSTRACT if label.isalpha() else label + ABSTRACT)
    for name, texts in zip(SECTIONS, PARAGRAPHS, strict=True):
        put(name, bold=True)
        for text in texts:
            put(text)
    if references:
        put(references, bold=True)
    for number in range(1, 5):
        put(f"[{number}] C. Other. Tuning the V100, part {number}. A Journal, 2019. doi:10.1000/other{number}")
    put(APPENDIX, bold=True)
    put(paragraph(99))
    for number, page in enumerate(pages, 1):
        page += [Text(60, 40, "Workshop on Kernels, March 2026", 8), Text(300, 760, str(number), 8)]
    return pages


def paper_pdf(**layout):
    return pdf(paper_pages(**layout))
