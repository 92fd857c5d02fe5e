"""Text from papers and stores stays text: it cannot drive a terminal, or run as a spreadsheet formula."""

import re

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_LEFT_UNESCAPED = re.compile("[\x7f-\x9f\u2028\u2029]")
"""JSON, XML and Turtle allow these as they are. A terminal obeys some, and some readers break lines at others."""
_FORMULA = re.compile(r"\t|\s*[=+\-@]")


def printable(text: str) -> str:
    """The text with � for each control code but tab and line feed."""
    return text if text.isprintable() else _CONTROL.sub("\ufffd", text)


def fully_escaped(document: str, *, xml: bool = False) -> str:
    """JSON, Turtle or XML that means the same, with every control code written as an escape."""
    escape = "&#x{:X};" if xml else "\\u{:04X}"
    return _LEFT_UNESCAPED.sub(lambda match: escape.format(ord(match[0])), document)


def spreadsheet_cell(text: str) -> str:
    """Text for a CSV or TSV cell: `=1+1` becomes `'=1+1`. Not for numbers, whose minus sign must stay first."""
    text = printable(text)
    return f"'{text}" if _FORMULA.match(text) else text
