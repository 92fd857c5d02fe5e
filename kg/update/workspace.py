"""What every operation works with: the folder, its vocabulary, and somewhere to show progress."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from kg.store.folder import Folder, digest

if TYPE_CHECKING:
    from kg.update.workers.executor import ExecutorFactory
    from kg.vocabulary import Vocabulary

Progress = Callable[[str, int, int | None], None]
"""Is told the stage, how many papers it has done, and how many there are if that is known."""


class Workspace:
    def __init__(
        self,
        path: Path,
        progress: Progress | None = None,
        executor: "ExecutorFactory | None" = None,
        *,
        read_only: bool = False,
    ) -> None:
        self.folder = Folder(path, read_only)
        self.progress: Progress = progress or (lambda stage, done, total: None)
        self.executor = executor
        self._loaded: tuple[str, Vocabulary] | None = None

    def stage(self, name: str) -> Callable[[int, int | None], None]:
        return partial(self.progress, name)

    @property
    def vocabulary(self) -> "Vocabulary":
        """The shipped vocabulary and the library's own, as the files are now."""
        from kg.vocabulary import load_vocabulary

        now = stamp(self.folder.vocabulary.glob("*"))
        if self._loaded is None or self._loaded[0] != now:
            self._loaded = (now, load_vocabulary(self.folder.vocabulary))
        return self._loaded[1]


def stamp(paths: Iterable[str | Path]) -> str:
    """Differs once any of these files has been touched."""
    states = []
    for path in sorted(map(str, paths)):
        try:
            status = os.stat(path)  # noqa: PTH116 - making hundreds of Paths would take longer than this
        except OSError:
            continue
        states.append((path, status.st_size, status.st_mtime_ns))
    return digest(ascii(states).encode())
