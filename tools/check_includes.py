#!/usr/bin/env python3
"""Checks that includes point one way: up the first table in docs/architecture.md."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SEARCHED = ["include", "lib", "app"]
BACK_ENDS = ("app/ui/backend.h", "app/ui/terminal/", "app/ui/window/")
BACK_END_LIBRARIES = re.compile(r"(SDL|cairo|xcb|n?curses|term)\b")


def read_layers() -> dict[str, int]:
    """Each folder's row. Folders in one row are peers, and do not include each other."""
    rows = re.findall(r"^\| (`[^|]*/`) \|", (ROOT / "docs/architecture.md").read_text(), re.M)
    return {
        folder: rank for rank, row in enumerate(rows) for folder in re.findall(r"`(.+?)/`", row)
    }


def folder_of(path: str, depth: int = 2) -> str:
    return "/".join(path.split("/")[:-1][:depth])


def resolve(source: Path, name: str) -> str | None:
    for base in [source.parent, *(ROOT / top for top in SEARCHED)]:
        if (base / name).is_file():
            return str((base / name).resolve().relative_to(ROOT))
    return None


def objection(layers: dict[str, int], source: str, header: str) -> str | None:
    here, there = folder_of(source), folder_of(header)
    if source.startswith("app/") and header.startswith("lib/"):
        return "app/ sees only the public headers"
    if here != there and layers.get(there, len(layers)) >= layers[here]:
        return f"{there}/ is not above {here}/"
    if header.startswith(BACK_ENDS) and here != "app/ui":
        return "only app/ui/ knows the back ends"
    engine = folder_of(header, 3)
    if engine.startswith("lib/engine/") and engine != folder_of(source, 3):
        return "an engine's headers are its own"
    return None


def faults() -> Iterator[str]:
    layers = read_layers()
    for path in sorted(file for top in SEARCHED for file in (ROOT / top).rglob("*.[ch]")):
        source = str(path.relative_to(ROOT))
        if folder_of(source) not in layers:
            yield f"{folder_of(source)}/ is not in the table in docs/architecture.md"
            continue
        for name in re.findall(r'^\s*#\s*include\s*["<](.+?)[">]', path.read_text(), re.M):
            header = resolve(path, name)
            if header and (cause := objection(layers, source, header)):
                yield f"{source} includes {header}, but {cause}"
            if BACK_END_LIBRARIES.match(name) and not source.startswith(BACK_ENDS):
                yield f"{source} includes {name}, which is for back ends"


if __name__ == "__main__":
    sys.exit("\n".join(dict.fromkeys(faults())) or None)
