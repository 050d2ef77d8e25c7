"""Synthesises, places and routes a design, and reports its area and speed. See docs/fpga.md."""

import argparse
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from design import DESIGNS, FAMILIES, Design, FlowError, load_designs, run_tool
from floorplan import pin_block_rams
from synthesis import NETLIST, Module, gather_sources, survey, synthesise


def area(design: Design, cells: Counter[str]) -> dict[str, int]:
    family = FAMILIES[design.family]
    return {
        "LUT4": sum(cells[kind] * luts for kind, luts in family.lut_cells.items()),
        "FF": sum(n for kind, n in cells.items() if kind.startswith(family.flip_flop_prefix)),
        **{kind: cells[kind] for kind in design.cells},
    }


def show_area(design: Design, modules: list[Module]) -> dict[str, dict[str, int]]:
    """Prints each module's mean area per instance, and returns the sums."""
    sums = {module.name: area(design, module.cells) for module in modules}
    sums["total"] = area(design, sum((module.cells for module in modules), Counter()))
    copies = {module.name: module.instances for module in modules} | {"total": 1}
    print(f"{'module':24} copies", *(f"{column:>7}" for column in sums["total"]))
    for name, row in sums.items():
        figures = (f"{n / copies[name]:{max(7, len(column))}.0f}" for column, n in row.items())
        print(f"{name:24} {copies[name]:6}", *figures, flush=True)
    return sums


def check_cells(design: Design, total: dict[str, int]) -> None:
    wrong = [f"{total[k]} {k}, not {n}" for k, n in design.cells.items() if total[k] != n]
    if wrong:
        raise FlowError(f"{DESIGNS}: synthesis made {'; '.join(wrong)}")


def place_and_route(design: Design, work: Path, seed: int) -> dict[str, Any]:
    options = f"{design.device} --json {NETLIST} --freq {design.mhz} --timing-allow-fail"
    options += f" --seed {seed} --report nextpnr.json"
    log = work / "nextpnr.log"
    print(f"Placing and routing; progress and the critical path go to {log}", file=sys.stderr)
    run_tool(f"nextpnr-{design.family}", options.split(), log)

    report = json.loads((work / "nextpnr.json").read_text())
    used = {kind: use for kind, use in report["utilization"].items() if use["used"]}
    mhz = min(clock["achieved"] for clock in report["fmax"].values())
    for kind, use in used.items():
        print(f"{kind:24} {use['used']:6} of {use['available']}")
    print(f"Fmax {mhz:.1f} MHz")
    return {"seed": seed, "mhz": mhz, "device": used}


def main() -> None:
    designs = load_designs()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("design", choices=designs)
    parser.add_argument("--seed", type=int, default=1, help="for the placer")
    parser.add_argument("--area", action="store_true", help="stop after synthesis")
    parser.add_argument("--survey", action="store_true", help="only show the tile's area by module")
    arguments = parser.parse_args()

    design = designs[arguments.design]
    work = arguments.build / "fpga" / arguments.design
    gather_sources(design, arguments.build, work)
    print(f"Synthesising {design.machine} in {work}", file=sys.stderr)
    if arguments.survey:
        show_area(design, survey(design, work))
        return

    result = work / "report.json"
    result.unlink(missing_ok=True)
    report: dict[str, Any] = {"area": show_area(design, synthesise(design, work))}
    check_cells(design, report["area"]["total"])
    if design.floorplan:
        pin_block_rams(work / NETLIST, design.floorplan)
    if not arguments.area:
        report |= place_and_route(design, work, arguments.seed)
    draft = result.with_suffix(".part")
    draft.write_text(json.dumps(report, indent=2) + "\n")
    draft.replace(result)


if __name__ == "__main__":
    try:
        main()
    except (FlowError, subprocess.CalledProcessError) as error:
        sys.exit(f"fpga: {error}")
