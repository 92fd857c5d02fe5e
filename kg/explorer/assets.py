"""The page's scripts and styles, gathered for inlining."""

import base64
import posixpath
import re
from importlib.resources import files

_ROOT = files("kg.explorer")
SCRIPTS = _ROOT / "scripts"
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|const|class) (\w+))", re.MULTILINE)


def template() -> str:
    return (_ROOT / "page.html").read_text(encoding="utf-8")


def stylesheet(*names: str) -> str:
    """The font and files of `styles/`. "theme" holds the colours, type and controls that our pages share."""
    sheets = [(_ROOT / "styles" / f"{name}.css").read_text(encoding="utf-8") for name in names]
    return "\n".join([_typeface(), *sheets])


def _typeface() -> str:
    """Inter, as a style rule. With its own letters, the map has one layout on every machine."""
    font = base64.b64encode((_ROOT / "font" / "inter-latin.woff2").read_bytes()).decode("ascii")
    return (
        "/* Inter: copyright 2016 The Inter Project Authors, under the SIL Open Font License 1.1. */\n"
        f"@font-face {{ font-family: Inter; font-weight: 100 900; src: url(data:font/woff2;base64,{font}); }}"
    )


def vis_network() -> str:
    """The copy of vis-network that pyvis ships."""
    source = (files("pyvis") / "lib" / "vis-9.1.2" / "vis-network.min.js").read_text(encoding="utf-8")
    return source.rpartition("//# sourceMappingURL")[0] or source


def script() -> str:
    """`main.js` and all that it imports as one module, since a page opened from disk may not load others.

    Each file keeps its own scope. It may use `import { a, b } from "./file.js";`, and `export` before a declaration.
    """
    bundled: dict[str, str] = {}

    def include(path: str) -> str:
        if path not in bundled:
            source = (SCRIPTS / path).read_text(encoding="utf-8")
            exported = ", ".join(name for _, name in _EXPORT.findall(source))

            def resolve(found: re.Match[str]) -> str:
                return f"const {found[1]} = {include(posixpath.normpath(f'{path}/../{found[2]}'))};"

            body = _EXPORT.sub(r"\1", _IMPORT.sub(resolve, source))
            bundled[path] = f'modules["{path}"] = await (async () => {{\n{body}\nreturn {{ {exported} }};\n}})();'
        return f'modules["{path}"]'

    include("main.js")
    return "\n".join(["const modules = {};", *bundled.values()])
