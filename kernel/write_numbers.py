"""Writes numbers.inc, the numbers behind tao.inc, from the tables in spec/."""

import sys
from collections.abc import Iterator
from pathlib import Path

from generate import SPEC_DIR, load, numbers

# A flat name's prefix, and what it becomes in VPASM.
RENAMED = {"KERNEL_CALL_": "", "KERNEL_ERROR_": "ERROR_", "MAIL_TYPE_": "MAIL_"}
HIDDEN = ("KERNEL_LAYOUT_", "ERRAND_", "PROCESS_STATE_", "SERVICE_END")


def definitions(table: str) -> Iterator[str]:
    yield f"; Generated from spec/{table}.toml."
    for name, value in numbers(load(SPEC_DIR / f"{table}.toml")):
        if not name.startswith(HIDDEN):
            old = next((prefix for prefix in RENAMED if name.startswith(prefix)), "")
            yield f"{RENAMED.get(old, '')}{name.removeprefix(old)} equ {value}"


Path(sys.argv[1]).write_text("\n".join((*definitions("kernel"), *definitions("services"), "")))
