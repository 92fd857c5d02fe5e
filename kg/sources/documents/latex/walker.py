"""From expanded LaTeX, as pylatexenc parses it, to the pieces of a paper. A command is handled by its role."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any, cast

from pylatexenc import latexwalker, macrospec

from kg.sources.documents import parts
from kg.sources.documents.latex import quantities, tables
from kg.sources.documents.latex.commands import COMMANDS, ENVIRONMENTS, NOTE_OPENING, symbol
from kg.sources.documents.latex.numbering import Counters, Labels, Target
from kg.sources.documents.parts import CELL_END, LINE_END, PARAGRAPH_END, Part, Piece, text_of
from kg.sources.fields.markup import with_accents

Node = Any
"""pylatexenc has no type annotations."""

_LEVELS = {"subsection": 2, "subsubsection": 3, "paragraph": 4, "subparagraph": 5}
_TITLE_SIZES = {"Large", "LARGE", "huge", "Huge"}
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘", "~": " "}
_DINGBATS = {"51": "✓", "52": "✓", "55": "✗", "56": "✗"}
_LIGATURE = re.compile("|".join(_LIGATURES))
_WHITE = re.compile(r"\\(?:text)?color\s*(?:\[\w+\])?\{(?:white|F{6}|1, ?1, ?1|255, ?255, ?255)\}", re.I)
_SIGNED_NOTE = re.compile(r"\s*\[+\s*[^\W\d]+(?: \w+)?:")
_NUMBERED_ONCE = ("equation", "multline")
_NUMBERED_BY_LINE = ("align", "eqnarray", "gather", "flalign", "alignat")


def parse(latex: str) -> list[Node]:
    parser = latexwalker.LatexWalker(latex, latex_context=_context(), tolerant_parsing=True)
    return list(parser.get_latex_nodes()[0])


@cache
def _context() -> Any:
    printing = {name: usage for name, usage in COMMANDS.items() if usage.role not in ("layout", "line_end")}
    macros = [macrospec.MacroSpec(name, usage.arguments) for name, usage in printing.items()]
    # After a space, a bracket starts the next row's first cell.
    line_end = macrospec.MacroStandardArgsParser("*[", optional_arg_no_space=True)
    macros += [macrospec.MacroSpec(name, line_end) for name, usage in COMMANDS.items() if usage.role == "line_end"]
    context = macrospec.LatexContextDb()
    context.add_context_category(
        "paper",
        macros=macros,
        environments=[macrospec.EnvironmentSpec(name, usage.arguments) for name, usage in ENVIRONMENTS.items()],
        specials=[macrospec.SpecialsSpec("&")],
    )
    return context


class Walker:
    """One pass over a document."""

    def __init__(self, labels: Labels, verbatim: list[str]) -> None:
        self._labels = labels
        self._verbatim = verbatim
        self._counters = Counters(labels)
        self._seeks_title = not labels.has_title  # Some papers only set it in large type.
        self._float = ""
        self._in_panel = self._in_abstract = False

    def walk(self, nodes: Iterable[Node]) -> list[Piece]:
        pieces: list[Piece] = []
        for node in nodes:
            if isinstance(node, latexwalker.LatexCharsNode):
                pieces.append(_LIGATURE.sub(lambda found: _LIGATURES[found[0]], node.chars))
            elif isinstance(node, latexwalker.LatexGroupNode):
                pieces += self._group(node)
            elif isinstance(node, latexwalker.LatexMacroNode):
                pieces += self._command(node)
            elif isinstance(node, latexwalker.LatexEnvironmentNode):
                pieces += self._environment(node)
            elif isinstance(node, latexwalker.LatexSpecialsNode):
                pieces.append(CELL_END)
        return pieces

    def _text(self, *nodes: Node) -> str:
        return text_of(self.walk(nodes))

    def _group(self, node: Node) -> list[Piece]:
        pieces = self.walk(node.nodelist)
        switches = {getattr(child, "macroname", "") for child in node.nodelist[:4]}
        colours = [child for child in node.nodelist[:4] if getattr(child, "macroname", "") == "color"]
        if _is_note(pieces, is_coloured=bool(colours)) or any(self._is_white(switch) for switch in colours):
            return []
        if self._seeks_title and switches & _TITLE_SIZES and len(text_of(pieces).split()) > 1:
            self._seeks_title = False
            return [Part("title", text_of(pieces))]
        return ["\n" if piece is LINE_END else piece for piece in pieces]  # In a box, it ends no row of a table.

    def _is_white(self, command: Node) -> bool:
        """Nobody sees white text, unless a table or a figure gives it a background."""
        return not self._float and bool(_WHITE.match(command.latex_verbatim()))

    def _command(self, node: Node) -> list[Piece]:
        name = node.macroname
        if name not in COMMANDS:
            printed = symbol(name)
            return [f"{printed} " if len(printed) > 1 and printed.isalpha() and node.macro_post_space else printed]
        if name == "textcolor" and self._is_white(node):
            return []
        role, signature = COMMANDS[name]
        given = node.nodeargd.argnlist if node.nodeargd else [None] * len(signature)
        required = [argument for kind, argument in zip(signature, given, strict=True) if kind == "{"]
        optional = [argument for kind, argument in zip(signature, given, strict=True) if kind == "["]
        is_starred = signature.startswith("*") and given[0] is not None
        if role in parts.FIELDS:
            pieces = parts.with_footnotes(cast(parts.Field, role), self._front(role, required[:1]))
            return pieces if role == "abstract" else pieces[:1]
        structure = self._structure(role, name, required, optional, is_starred=is_starred)
        return self._inline(role, name, required) if structure is None else structure

    def _front(self, role: str, nodes: list[Node]) -> list[Piece]:
        self._in_abstract = role == "abstract"
        self._labels.has_title |= role == "title"
        self._seeks_title &= role not in ("title", "abstract")
        pieces = self.walk(nodes)
        self._in_abstract = False
        return pieces

    def _structure(
        self, role: str, name: str, required: list[Node], optional: list[Node], *, is_starred: bool
    ) -> list[Piece] | None:
        match role:
            case "heading":
                self._seeks_title = False
                level = _LEVELS.get(name, 1)
                number = "" if is_starred or self._in_abstract else self._counters.section(level)
                pieces = self.walk(required)
                heading = Part("heading", f"{number} {text_of(pieces)}", level=level)
                return [heading, *parts.parts_of(pieces, "footnote")]
            case "caption":
                kind = _key(required[0]).title() if name == "captionof" else self._float
                number = f"{kind} {self._counters.step(kind)}: " if kind and not (is_starred or self._in_panel) else ""
                return parts.with_footnotes("caption", [number, *self.walk(required[-1:])])
            case "subcaption":
                return parts.with_footnotes("caption", self.walk(required))
            case "subfigure":
                return [Part("caption", self._text(*optional, *required[:-1])), *self.walk(required[-1:])]
            case "footnote":
                return parts.with_footnotes("footnote", self.walk(required))
            case "paragraph":
                return [*self.walk(required), PARAGRAPH_END]
            case "paragraph_end":
                return [PARAGRAPH_END]
            case "item":
                return [PARAGRAPH_END, *self.walk(optional), " "]
            case "line_end":
                return [LINE_END]
            case "columns" | "rows":
                count = re.match(r"-?\d{1,4}", _key(required[0]))
                size = int(count[0]) if count else 1
                return [Part("span", span=(size, 1) if role == "rows" else (1, size)), *self.walk(required[-1:])]
            case "reference":
                label = self._counters.reference(_key(required[0]), parts.tidy(self._text(*optional)))
                return [Part("reference", label=label)]
            case "bibliography":
                cited = self._labels.cited
                return [
                    Part("reference", each.text, label=cited[key].label) for key, each in self._labels.entries.items()
                ]
            case "appendix":
                self._counters.start_appendix()
            case "label":
                self._counters.label(_key(required[0]))
        return None

    def _inline(self, role: str, name: str, required: list[Node]) -> list[Piece]:
        match role:
            case "last_argument":
                pieces = self.walk(required[-1:])
                return [] if _is_note(pieces, is_coloured="color" in name or name == "hl") else pieces
            case "first_argument":
                return self.walk(required[:1])
            case "words":
                return self.walk(required)
            case "split_cell":
                return [" / ".join(map(self._text, required))]
            case "cross_reference" | "named_cross_reference":
                number = self._labels.cross_reference(_key(required[0]), named=role.startswith("named"))
                return [f"({number})" if name == "eqref" else number]
            case "citation" | "named_citation":
                return [self._labels.citation(_key(required[0]), named=role.startswith("named"))]
            case "quantity" | "range" | "list":
                return [quantities.quantity(role, [self._text(argument) for argument in required])]
            case "unit":
                return [quantities.unit(self._text(*required))]
            case "fraction":
                return [parts.fraction(*map(self._text, required))]
            case "root":
                return ["√(", *self.walk(required), ")"]
            case "raised":
                return ["^", *self.walk(required)]
            case "dingbat":
                return [_DINGBATS.get(_key(required[0]), "")]
            case "quotation":
                return ["“", *self.walk(required), "”"]
            case "accent":
                letter = self._text(*required).replace("ı", "i")
                accented = with_accents(f"\\{name}{{{letter}}}")
                return [(letter or name * (name in "~^")) if accented.startswith("\\") else accented]
            case "verbatim":
                index = _key(required[0])
                text = self._verbatim[int(index)] if index.isdecimal() and int(index) < len(self._verbatim) else ""
                return [Part("figure", text) if name == "kglisting" else text]
        return []

    def _environment(self, node: Node) -> list[Piece]:
        name = node.environmentname
        outer = self._counters.current, self._float, self._in_panel
        pieces = self._content(ENVIRONMENTS[name].role if name in ENVIRONMENTS else "", name, node.nodelist)
        self._counters.current, self._float, self._in_panel = outer
        return pieces

    def _content(self, role: str, name: str, nodes: list[Node]) -> list[Piece]:
        match role:
            case "abstract":
                return parts.with_footnotes("abstract", self._front(role, nodes))
            case "table":
                self._float = self._float or "Table"
                return tables.table(self.walk(nodes))
            case "float":
                self._float = next(
                    (kind for kind in ("Table", "Algorithm", "Listing") if kind.lower() in name), "Figure"
                )
                self._counters.current = self._counters.upcoming(self._float)
                return parts.floating(self.walk(nodes), "footnote" if self._float == "Table" else "figure")
            case "subfloat":
                self._in_panel = True
                return self.walk(nodes)
            case "figure_text":
                return parts.floating(self.walk(nodes), "figure")
            case "formula":
                return [" ", self._formula(name, nodes), " "]
            case "references":
                return _references(self.walk(nodes))
            case "acknowledgements":
                return [Part("heading", "Acknowledgements", level=1), *self.walk(nodes), PARAGRAPH_END]
            case "appendix":
                self._counters.start_appendix()
        self._counters.current = Target()  # Theorems and items are not counted.
        return [PARAGRAPH_END, *self.walk(nodes), PARAGRAPH_END]

    def _formula(self, name: str, nodes: list[Node]) -> str:
        lines: list[list[Node]] = [[]]
        for node in nodes:
            if name in _NUMBERED_BY_LINE and getattr(node, "macroname", "") == "\\":
                lines.append([])
            else:
                lines[-1].append(node)
        texts = []
        for line in lines:
            is_skipped = any(getattr(node, "macroname", "") in ("nonumber", "notag") for node in line)
            if name in (*_NUMBERED_ONCE, *_NUMBERED_BY_LINE) and not is_skipped:
                self._counters.step("Equation")
            texts.append(self._text(*line))
        return " ".join(texts)


def _key(argument: Node) -> str:
    """An argument as it is typed."""
    return str(argument.latex_verbatim()).strip("{} ") if argument else ""


def _is_note(pieces: list[Piece], *, is_coloured: bool) -> bool:
    r"""As in `\textbf{TODO: rerun}` and `\textcolor{red}{[Ann: rerun]}`."""
    opening = text_of(pieces[:8])
    return bool(NOTE_OPENING.match(opening) or (is_coloured and _SIGNED_NOTE.match(opening)))


def _references(pieces: list[Piece]) -> list[Piece]:
    entries: list[tuple[Part, list[Piece]]] = []
    for piece in pieces:
        if isinstance(piece, Part) and piece.kind == "reference":
            entries.append((piece, []))
        elif entries:
            entries[-1][1].append(piece)
    return [Part("reference", text_of(content), label=start.label) for start, content in entries]
