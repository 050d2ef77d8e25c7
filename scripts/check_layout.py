"""Checks that each source file includes only from the folders that its own may use.

Usage: check_layout.py FILE...   (paths from the repository's root)
"""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# A folder may also use whatever these use.
MAY_USE: dict[str, list[str]] = {
    "spec": [],
    "rtl": ["spec"],
    "boards": ["rtl"],
    "constraints": ["rtl"],
    "firmware": ["spec"],
    "translator": ["spec"],
    "kernel": ["firmware", "translator"],
    "compiler": ["translator"],
    "host": ["spec"],
    "node": ["kernel", "host"],
    "sim": ["rtl", "host"],
    "cli": ["bench", "compiler", "host", "sim"],
    "bench": ["firmware", "kernel", "sim"],
    "examples": ["firmware"],
}
UNRESTRICTED = ["tests"]

INCLUDE = re.compile(r'\s*#\s*include\s*[<"]([^>"]+)[>"]')


def reachable(folder: str) -> set[str]:
    return {folder}.union(*(reachable(used) for used in MAY_USE[folder]))


def owner(source: Path, header: str) -> str:
    """The top folder that holds the header, or the first part of a library header's name."""
    if header.startswith("weft/"):
        return "spec" if header.startswith("weft/spec/") else "firmware"
    beside = source.parent / header
    return Path(os.path.normpath(beside if beside.is_file() else header)).parts[0]


def faults(source: Path) -> Iterator[str]:
    folder = source.parts[0]
    if folder in UNRESTRICTED:
        return
    if folder not in MAY_USE:
        yield f"{source}: the layout has no folder {folder}/"
        return
    for number, line in enumerate(source.read_text(encoding="utf-8").splitlines(), 1):
        if match := INCLUDE.match(line):
            used = owner(source, match[1])
            if used in [*MAY_USE, *UNRESTRICTED] and used not in reachable(folder):
                yield f"{source}:{number}: {folder}/ may not use {used}/"


def main() -> int:
    found = [fault for name in sys.argv[1:] for fault in faults(Path(name))]
    for fault in found:
        print(fault, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
