"""The files of one LaTeX paper, in an archive or a folder. Nothing outside it is read, and nothing is unpacked."""

import io
import posixpath
import re
import tarfile
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Protocol

from kg.files import encoding_of
from kg.sources import limits
from kg.sources.documents.latex.tokens import without_comments
from kg.sources.source import NotAPaper, Source, Unreadable

MAIN_SUFFIXES = (".tex", ".ltx", ".latex")
_SUFFIXES = (*MAIN_SUFFIXES, ".sty", ".bbl", ".bib", ".inc", ".tab", ".table", ".def")
"""An input with another name could be any of the user's files."""
_READMES = ("00README.json", "00README.XXX")
_TOP_LEVEL = re.compile(r'(?<=\{)[^{}]{0,500}"toplevel"[^{}]{0,500}|^\S{1,500} +toplevelfile', re.M)
_TEX_FILE = re.compile(r'[^\s"]+\.(?:tex|ltx|latex)\b')
_CLASS = re.compile(r"\\document(?:class|style)\s*(?:\[[^\]]*\])?\s*\{\s*([^{}\s]*)")
_NOT_PAPERS = ("standalone", "subfiles", "beamer", "letter")
_BESIDE_THE_PAPER = re.compile(r"supp|append|rebut|respon|reply|cover|letter|templ|sample|example|old|draft|diff", re.I)
_SIGNS_OF_A_PAPER = (r"\\\w*title\b", r"abstract\b", r"\\(?:section|input|include)\b", r"bibliography")


class Files(Protocol):
    """Paths are relative, with forward slashes."""

    def has(self, path: str) -> bool: ...

    def read(self, path: str) -> bytes: ...


class Archive:
    def __init__(self, content: bytes) -> None:
        self._members: dict[str, tarfile.TarInfo] = {}
        try:
            self._archive = tarfile.TarFile(fileobj=io.BytesIO(content))
            for count, member in enumerate(self._archive):
                if count >= limits.ARCHIVE_FILES:
                    raise Unreadable(f"the archive is over the limit of {limits.ARCHIVE_FILES:,} files. Unpack it.")
                path = posixpath.normpath(member.name)
                if member.isreg() and not member.issparse() and (_is_allowed(path) or path in _READMES):
                    self._members[path] = member
        except (tarfile.TarError, ValueError) as error:
            raise Unreadable(f"the archive is damaged or cut short ({error}). Download or pack it again.") from None
        self.documents = [path for path in sorted(self._members) if path.lower().endswith(MAIN_SUFFIXES)]
        _check_size("the archive's LaTeX", sum(self._members[path].size for path in self.documents))

    def named_main_files(self) -> list[str]:
        """Those that arXiv was told to compile."""
        texts = (self.read(path).decode("utf-8", "replace") for path in _READMES if path in self._members)
        return [name for text in texts for line in _TOP_LEVEL.findall(text) for name in _TEX_FILE.findall(line)]

    def has(self, path: str) -> bool:
        return path in self._members and path not in _READMES

    def read(self, path: str) -> bytes:
        _check_size(path, self._members[path].size)
        stream = self._archive.extractfile(self._members[path])
        return stream.read() if stream else b""


class Folder:
    def __init__(self, root: Path | None) -> None:
        """Standard input has no folder."""
        self._root = root and root.resolve()

    def has(self, path: str) -> bool:
        if not (self._root and _is_allowed(path)):
            return False
        file = self._root / path
        try:
            return file.is_file() and file.resolve() == file  # A symbolic link resolves to another path.
        except (OSError, ValueError):  # No file could have this name.
            return False

    def read(self, path: str) -> bytes:
        file = Path(self._root or "", path)
        _check_size(path, file.stat().st_size)
        return file.read_bytes()


class Project:
    def __init__(self, files: Files, main: str, main_text: str, encoding: str | None) -> None:
        self.files = files
        self.main = main
        self._texts = {main: main_text}
        self._encoding = encoding

    @classmethod
    def in_archive(cls, source: Source) -> "Project":
        archive = Archive(source.whole())
        texts = {path: text_of_file(archive.read(path), source.encoding) for path in archive.documents}
        if not (mains := main_files(texts.items())):
            raise NotAPaper("this is an archive with no LaTeX paper in it. If it holds other files, unpack it first.")
        named = archive.named_main_files()
        mains = [path for path in mains if path in named] or mains
        if len(mains) > 1:
            source.note(f"it holds {len(mains)} LaTeX documents, of which {mains[0]} is read as the paper.")
        return cls(archive, mains[0], texts[mains[0]], source.encoding)

    @classmethod
    def around(cls, source: Source) -> "Project":
        """The project whose main file this is."""
        text = source.text(limits.DOCUMENT_CHARACTERS, "Give the paper's PDF.")
        if not _is_document(without_comments(text)):
            raise NotAPaper("this is a part of a LaTeX document. Give the main file, its folder or its archive.")
        folder = Folder(source.path and source.path.parent)
        return cls(folder, Path(source.name).name, text, source.encoding)

    def find(self, name: str, suffix: str, near: str = "") -> str | None:
        """The file that an input names: from the main file's folder, the archive's top, or the file that names it."""
        for folder in (posixpath.dirname(self.main), "", posixpath.dirname(near)):
            for spelling in (name + suffix, name):
                if self.files.has(path := posixpath.normpath(posixpath.join(folder, spelling))):
                    return path
        return None

    def text(self, path: str) -> str:
        if path not in self._texts:
            self._texts[path] = text_of_file(self.files.read(path), self._encoding)
        return self._texts[path]

    @cached_property
    def compiled_bibliography(self) -> str | None:
        return self.find(PurePosixPath(self.main).stem, ".bbl")


def main_files(documents: Iterable[tuple[str, str]]) -> list[str]:
    """Of these paths and texts, the documents that compile alone, with the likeliest to be the paper first."""
    ranks = {}
    for path, text in documents:
        if "\\document" not in text and "{document}" not in text:
            continue
        printed = without_comments(text)
        document_class = _CLASS.search(printed)
        if _is_document(printed) and not (document_class and document_class[1] in _NOT_PAPERS):
            signs = sum(bool(re.search(sign, printed)) for sign in _SIGNS_OF_A_PAPER)
            is_beside = bool(_BESIDE_THE_PAPER.search(PurePosixPath(path).stem))
            is_main = PurePosixPath(path).stem in ("main", "ms", "paper")
            ranks[path] = (is_beside, path.count("/"), not document_class, not is_main, -signs, -len(printed), path)
    return sorted(ranks, key=ranks.__getitem__)


def text_of_file(content: bytes, encoding: str | None) -> str:
    """A stray byte, as in a comment pasted from elsewhere, does not cost the paper."""
    text = content.decode(encoding or encoding_of(content), "replace")
    return re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))


def _is_document(printed: str) -> bool:
    """One of the two may stand in an input."""
    return "\\begin{document}" in printed or bool(_CLASS.search(printed) and re.search(r"\\input", printed))


def _is_allowed(path: str) -> bool:
    """Not absolute, above the top, hidden, or of another kind."""
    is_inside = not path.startswith("/") and not any(part.startswith(".") for part in re.split(r"[/\\]", path))
    return is_inside and ":" not in path and path.lower().endswith(_SUFFIXES)


def _check_size(what: str, size: int) -> None:
    if size > limits.LATEX_BYTES:
        raise Unreadable(f"{what} is over the limit of {limits.LATEX_BYTES // limits.MB} MB. Give the paper's PDF.")
