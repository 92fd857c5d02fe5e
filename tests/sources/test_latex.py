"""What a LaTeX document prints, and what stays private."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.sources.latex_sources import ABSTRACT, TITLE, archive, blocks, cells, document


@pytest.fixture(scope="session")
def tex(load):
    return lambda body="", preamble="": load(document(body, preamble), "paper.tex")


def test_front_matter(tex):
    paper = tex(r"\section{Introduction} Text.", r"\date{3 March 2026}").paper
    assert (paper.title, paper.abstract, paper.date) == (TITLE, ABSTRACT, "2026-03-03")
    assert paper.authors == ("Ada Example", "Bo Writer")
    assert paper.body == "1 Introduction\n\nText."


@pytest.mark.parametrize(
    "preamble",
    [
        r"\date{\today}",
        r"\date{Received: date}",
        r"\acmYear{2018}\acmDOI{10.1145/1122445.1122456}",
        r"\acmDOI{XXX.XXX}",
    ],
)
def test_a_template_gives_no_date_or_doi(tex, preamble):
    reading = tex(preamble=preamble)
    assert (reading.paper.date, reading.paper.doi, reading.notes) == (None, None, "")


@pytest.mark.parametrize(
    "front",
    [
        r"\author{Ada Example\thanks{Now at Big Lab.} \\ Stanford Online \\ \texttt{a@x.org} \And Bo Writer \\ MIT}",
        r"\author{Ada Example$^{1,*}$ \quad Bo Writer$^{2}$ \\ $^1$Stanford Online, $^2$Big Sur}",
        r"\author{Ada Example$^{1}$ \\ Bo Writer$^{2}$ \\ Stanford Online}",
        r"\author{Ada Example}\affiliation{\institution{Big Sur}}\email{a@x.org}\author{Bo Writer}",
        r"\author{\IEEEauthorblockN{1\textsuperscript{st} Ada Example}\IEEEauthorblockA{MIT}"
        r"\IEEEauthorblockN{Bo Writer}}",
        r"\author[1]{\fnm{Ada} \sur{Example}}\author*[2]{\fnm{Bo} \sur{Writer}}",
        r"\author{\begin{tabular}{cc}Ada Example & Bo Writer\\ MIT & CMU\end{tabular}}",
        r"\twocolumn[\icmlauthor{Ada Example}{mit}\icmlauthor{Bo Writer}{cmu}\icmlaffiliation{mit}{MIT}\vskip 0.3in]",
    ],
)
def test_authors_in_common_templates(load, front):
    paper = load(rf"\documentclass{{x}}\title{{Loom}}\begin{{document}}{front} Text.\end{{document}}").paper
    assert (paper.authors, paper.body) == (("Ada Example", "Bo Writer"), "Text.")


@pytest.mark.parametrize(
    "abstract",
    [
        r"\abstract{It is fast.}",
        r"\section*{Abstract} It is fast.",
        r"\begin{center}\bf Abstract\end{center} It is fast.",
        r"\begin{abstract}It is\footnote{Mostly.} fast. \textbf{Keywords:} GPU\end{abstract}",
    ],
)
def test_abstract_in_common_templates(load, abstract):
    body = rf"{abstract}\section*{{Artifact}}\subsection*{{Abstract}} Run it."
    paper = load(rf"\documentclass{{x}}\begin{{document}}{body}\end{{document}}").paper
    assert paper.abstract == "It is fast."
    assert paper.body.endswith("Artifact\n\nAbstract\n\nRun it.")


def test_a_title_that_is_only_set_in_large_type(load, tex):
    top = r"\begin{center}{\LARGE\bf Loom weaves\\ kernels}\end{center}"
    paper = load(rf"\documentclass{{x}}\begin{{document}}{top} Text.\end{{document}}").paper
    assert (paper.title, paper.body) == ("Loom weaves kernels", "Text.")
    assert tex(top).paper.title == TITLE


PRINTED = {
    r"\ding{51} \diagbox{GPU}{Model}": "✓ GPU / Model",
    r"$130$--$380\times$ faster": "130–380× faster",
    r"\(2.5 \times\) and 3{,}000 and 10\,000 and 47\,\%": "2.5× and 3,000 and 10000 and 47%",
    r"$1.5\times10^{-3}$, $\sim$4, $\approx 2$, $2\frac{1}{2}$": "1.5×10^-3, ~4, ≈2, 2 1/2",
    r"\SI{8.5}{\giga\byte\per\second}, \qty{50}{\percent}, \num{4.13E6}": "8.5 GB/s, 50%, 4.13×10^6",
    r"\SIrange{1.2}{3}{\times}, \numlist{1;2;4}, \unit[80]{GB}, \si{\ms}": "1.2–3×, 1, 2 and 4, 80 GB, ms",
    r"RTX~4090, A100\textsuperscript{2}, 5\,$\mu$s, 70$^\circ$C, \$5": "RTX 4090, A100, 5 μs, 70°C, $5",
    r"W\"achter, Fran\c{c}ois, na\"{\i}ve, ``so''": "Wächter, François, naïve, “so”",
    r"\url{https://x.org/a%20b_c} and \href{https://x.org/%7E}{here}": "https://x.org/a%20b_c and here",
    r"\verb|50%{| and \lstinline{a_b}": "50%{ and a_b",
    r"\noindent{\bf Set-up.} \textsc{Loom} is \emph{fast}\vspace{-2mm}.": "Set-up. Loom is fast.",
    r"\looseness=-1 We\kern-.05em{} ran \textcolor{red}{2.7} it": "We ran 2.7 it",
    r"2.7$\times$\textsuperscript{1} on an A100$^{2}$ in 4 mm$^2$": "2.7× on an A100 in 4 mm^2",
    r"It ran\textcolor{white}{ on a V100} well{\color{white} and fast}.": "It ran well.",
    r"\begin{center}{\large Kept}\end{center}": "Kept",
    "so \\unknown[0, 1)\n\nThis stays.": "so\n\nThis stays.",
}


@pytest.mark.parametrize(("source", "printed"), PRINTED.items())
def test_text_and_numbers(tex, source, printed):
    assert tex(source).paper.body == printed


@pytest.mark.parametrize(
    ("definitions", "use"),
    [
        (r"\newcommand{\sys}{\textsc{Loom}\xspace}\def\speedup{2.7$\times$}", r"\sys is \speedup faster"),
        (r"\newcommand\name{Loom}\newcommand*{\x}[2][2]{#1.#2\texttimes}", r"\name{} is \x{7}{} faster"),
        (r"\def\a#1,#2;{#1 is #2}\let\b=\a", r"\b Loom,2.7×; faster"),
        (r"\expandafter\def\csname r1\endcsname{2.7}", r"Loom is \csname r1\endcsname× faster"),
        (r"\NewDocumentCommand{\x}{O{Loom} m}{#1 is #2×}", r"\x{2.7} faster"),
        (r"\newenvironment{claim}[1]{#1 is }{ faster}", r"\begin{claim}{Loom}2.7×\end{claim}"),
        (r"\newcommand{\claim}[1]{\textbf{Loom} #1}\lstnewenvironment{code}{}{}", r"\claim{is 2.7× faster}"),
        (r"\newcommand{\rev}[1]{{\color{blue}#1}}", r"\rev{Loom is 2.7× faster}"),
        (r"\newcommand{\good}[1]{\textcolor{green}{#1}}\def\draft{Loom}", r"\draft{} is \good{2.7×} faster"),
        (r"\newif\ifanon\anonfalse\ifanon\def\s{X}\else\def\s{Loom}\fi", r"\s\ is 2.7× faster"),
        (r"\def\v{2}\ifnum\v>1 \def\s{Loom}\fi\ifx\no\undefined\def\f{faster}\fi", r"\s\ is 2.7× \f"),
        (r"\newtoggle{long}\toggletrue{long}", r"\iftoggle{long}{Loom}{X} is 2.7× faster"),
        (r"\let\old\emph\renewcommand{\emph}{\old}\newacronym{l}{Loom}{a loom}", r"\emph{\acrshort{l}} is 2.7× faster"),
    ],
)
def test_the_papers_own_macros(tex, definitions, use):
    assert tex(use, definitions).paper.body == "Loom is 2.7× faster"


def test_an_acronym_is_spelled_out_once(tex):
    paper = tex(r"\acp{SM}, one \ac{SM}", r"\acrodef{SM}{multiprocessor}").paper
    assert paper.body == "multiprocessors (SMs), one SM"


@pytest.mark.parametrize(
    ("preamble", "private"),
    [
        ("", "% SECRET\n"),
        ("", "\\\\% SECRET\n"),
        ("", "\\begin{comment}\nSECRET {\n\\end{comment}"),
        ("", r"\iffalse SECRET \ifx\a\b SECRET \else SECRET \fi SECRET \fi"),
        ("", r"\iffalse $a \iff b$ \ifthenelse{a}{b}{c} SECRET \fi"),
        ("", r"\if0 SECRET \fi"),
        ("", r"\iftrue\else SECRET \fi"),
        ("", r"\ifdefined\internal SECRET \fi"),
        ("", r"\todo[inline]{SECRET} \todo {SECRET} \marginpar{SECRET} \sout{SECRET} \deleted{SECRET}"),
        ("", r"\fromaclass{SECRET}"),
        ("", r"\textbf{TODO: SECRET} {\color{red}[Ann: SECRET]} \textcolor{red}{FIXME SECRET}"),
        (r"\newif\ifcomments\commentsfalse", r"\ifcomments SECRET \fi"),
        (r"\newif\ifdraft\drafttrue", r"\ifdraft SECRET \fi"),
        (r"\let\iflong\iffalse", r"\iflong SECRET \fi"),
        (r"\newboolean{long}\setboolean{long}{false}", r"\ifthenelse{\boolean{long}}{SECRET}{}"),
        (r"\newcommand{\cut}[1]{}", r"\cut{SECRET \section{SECRET}}"),
        (r"\newcommand{\cut}[1]{#1}\renewcommand{\cut}[1]{}", r"\cut{SECRET}"),
        (r"\long\def\cut#1\endcut{}", r"\cut SECRET \endcut"),
        (r"\newcommand{\todo}[1]{\textbf{#1}}", r"\todo{SECRET}"),
        (r"\newcommand{\fixme}{\textbf}", r"\fixme{SECRET}"),
        (r"\newcommand{\mark}[1]{{\color{red}Mark: #1}}", r"\mark{SECRET}"),
        (r"\newcommand{\ann}[1]{\textbf{[AE: #1]}}", r"\ann{SECRET}"),
        (r"\newcommand{\ann}[1]{\textcolor{blue}{#1 -- Ann}}", r"\ann{SECRET}"),
        (r"\newcommand{\lee}[1]{\textbf{Lee: #1}}", r"\lee{SECRET}"),
        (r"\newcommand{\pat}[1]{\footnote{PK: #1}}", r"\pat{SECRET}"),
        (r"\newcommand{\fred}[1]{{\color{blue}#1}}", r"\fred{this SECRET is wrong}"),
        (r"\def\red#1{\textcolor{red}{#1}}\newcommand{\bo}[1]{\red{Bo: #1}}", r"\bo{SECRET}"),
        (r"\newcommand{\authnote}[2]{#1 #2}\newcommand{\bo}{\authnote{Bo}}", r"\bo{SECRET}"),
        (r"\excludecomment{long}", r"\begin{long} SECRET \end{long}"),
        (r"\NewEnviron{long}{}", r"\begin{long} SECRET \end{long}"),
        (r"\newenvironment{long}{\comment}{\endcomment}", r"\begin{long} SECRET \end{long}"),
        ("SECRET", ""),
    ],
)
def test_comments_and_notes_stay_private(tex, preamble, private):
    reading = tex(f"Before. {private} After.", preamble)
    assert reading.paper.body == "Before. After."
    assert "SECRET" not in reading.paper.model_dump_json() + reading.notes


def test_text_after_the_end_stays_private(load):
    files = {"main.tex": document(r"\input{a} After.") + "SECRET", "a.tex": "Before.\n\\endinput\nSECRET"}
    assert load(archive(files)).paper.body == "Before. After."


def test_what_is_left_out_is_named(tex):
    assert r"\todo" in tex(r"Text. \todo{Rerun}").notes
    assert r"\iffalse is never closed" in tex(r"Text. \iffalse Rerun").notes


@pytest.mark.parametrize(
    "preamble",
    [r"\def\a{\b\b}\def\b{\a\a}", r"\def\a{\b{x}}\def\b#1{\c{#1#1#1#1#1#1#1#1}}\def\c#1{\b{#1}}"],
)
def test_expansion_is_bounded(tex, preamble, monkeypatch):
    monkeypatch.setattr("kg.sources.limits.LATEX_TOKENS", 10_000)
    assert "limit of 10,000 tokens" in tex(r"\a", preamble).refusal.message


def test_deep_nesting_is_refused(tex):
    assert "nested too deep" in tex("{" * 5000).refusal.message


def test_blocks(tex):
    paper = tex(
        r"""\section{Evaluation}\label{s:e} Table~\ref{t:a} and \cref{s:m} show 2.7\footnote{At 300 W.} times
        \begin{table*}[t]\centering\caption{Times.}\label{t:a}
        \setlength{\tabcolsep}{2pt}{\resizebox{\linewidth}{!}{\begin{tabular}{@{}l>{$}r<{$}}A100 & 3\end{tabular}}}
        \end{table*}
        the speed, by \eqref{e}: \begin{equation}t = 2n\label{e}\end{equation}

        \paragraph{Code.}
        \begin{lstlisting}[language=C]
        i % 2
        \end{lstlisting}
        \begin{figure}\begin{tikzpicture}\node{x};\end{tikzpicture}\includegraphics[width=2cm]{a}
        \caption{A.}\end{figure}
        \appendix\section{More}\subsection{Most}\label{s:m}"""
    ).paper
    assert blocks(paper) == [
        ("heading", "1 Evaluation"),
        ("paragraph", "Table 1 and Appendix A.1 show 2.7 times the speed, by (1): t = 2n"),
        ("footnote", "At 300 W."),
        ("caption", "Table 1: Times."),
        ("table", "A100 | 3"),
        ("heading", "Code."),
        ("figure", "i % 2"),
        ("caption", "Figure 1: A."),
        ("heading", "A More"),
        ("heading", "A.1 Most"),
    ]
    assert [block.level for block in paper.blocks if block.kind == "heading"] == [1, 4, 1, 2]


def test_cells_keep_their_places(tex):
    paper = tex(
        r"""\begin{tabular}{lrr}\toprule
        \multirow{2}{*}{GPU} & \multicolumn{2}{c}{Time} \\ \cmidrule(lr){2-3}
         & \makecell{Ours\\(ms)} & \begin{tabular}{c}R\&D\\(ms)\end{tabular} \\[2pt] \midrule
         & & 1.5 \\
        \rowcolor{gray}\multirow{-2}{*}{A100} & \textbf{2.5} & 3.5 \\ \bottomrule
        \end{tabular}"""
    ).paper
    assert cells(paper) == {
        "GPU": (0, 0, 2, 1),
        "Time": (0, 1, 1, 2),
        "Ours (ms)": (1, 1, 1, 1),
        "R&D (ms)": (1, 2, 1, 1),
        "A100": (2, 0, 2, 1),
        "1.5": (2, 2, 1, 1),
        "2.5": (3, 1, 1, 1),
        "3.5": (3, 2, 1, 1),
    }


FRAGMENTS = r"""{ } [ ] $ & # #1 ^ _ ~ * x 1 \\ \ \begin{tabular} \end{tabular} \begin{figure} \end{abstract} \begin
\end \section \caption \cite \ref \label \def \a \let \newcommand \newenvironment \ifnum \ifx \else \fi \SIrange \frac
\input \multirow \multicolumn \bibitem \begin{thebibliography} \" \csname \gls \newacronym \title \verb
\kgverbatim \item"""


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(FRAGMENTS.split()), max_size=12))
def test_broken_latex_is_read_or_refused(tex, fragments):
    reading = tex(" ".join(fragments))
    assert reading.values("title") == [TITLE] or reading.refused
