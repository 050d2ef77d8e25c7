"""Fails if the kernel's deepest chain of calls could overflow one of its stacks."""

import re
import subprocess
import sys
from pathlib import Path

image, header = sys.argv[1:]
sizes = {k: int(n) for k, n in re.findall(r"WEFT_(\w+)_STACK (\d+)", Path(header).read_text())}
ROOTS = {
    "receiver_thread": "RECEIVER",
    "courier_thread": "COURIER",
    "worker_thread": "WORKER",
    "weft_handle_call": "WORKER",
    "weft_end_slice": "WORKER",
}
# What the calls through pointers can reach.
POINTERS = {"weft_handle_call": r"kernel::.*::call_\w+\(", "follow_recipe": r"::(alu|compare)\("}
# These do not run within their caller's stack limit.
ELSEWHERE = "weft_resume|set_up_tile"

listing = subprocess.run(
    ["llvm-objdump-19", "-dC", "--no-show-raw-insn", image],
    capture_output=True,
    text=True,
    check=True,
).stdout
bodies = dict(re.findall(r"^[0-9a-f]+ <(.*)>:\n((?:.+\n)*)", listing, re.MULTILINE))


def depth(function: str, callers: tuple[str, ...] = ()) -> int:
    """The translator's helpers call each other, but none is ever active more than twice."""
    if callers.count(function) == 2:
        return 0
    body = bodies[function]
    frame = sum(int(size, 16) for size in re.findall(r"addi\tsp, sp, -(0x\w+)", body))
    callees = set(re.findall(r"\t(?:jal|j)\t0x\w+ <(.*)>", body)) & bodies.keys()
    if "\tjalr\t" in body:
        patterns = [targets for caller, targets in POINTERS.items() if caller in function]
        if not patterns:
            sys.exit(f"{function} calls through a pointer that POINTERS does not list")
        callees |= {name for name in bodies if re.search(patterns[0], name)}
    callees = {name for name in callees - {function} if not re.search(ELSEWHERE, name)}
    return frame + max((depth(name, (*callers, function)) for name in callees), default=0)


overflows = 0
for root, stack in ROOTS.items():
    needed = max(depth(name) for name in bodies if root in name)
    print(f"{root} needs {needed} of {sizes[stack]} bytes")
    overflows += needed > sizes[stack]
sys.exit(overflows)
