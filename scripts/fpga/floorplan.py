"""Pins each tile's block RAMs in an ECP5 netlist, so that the placer keeps the tile round them."""

import json
import re
from collections import Counter
from pathlib import Path

from design import DESIGNS, Floorplan, FlowError
from synthesis import TOP


def pin_block_rams(path: Path, plan: Floorplan) -> None:
    """Gives tiles equal shares of each row of sites, in the order of their labels."""
    sites = [(start + 2 * slot, slot) for start in plan.group_columns for slot in range(4)]
    share = len(sites) // plan.tiles_per_row
    netlist = json.loads(path.read_text())
    pinned: Counter[int] = Counter()
    for name, cell in sorted(netlist["modules"][TOP]["cells"].items()):
        if cell["type"] != "DP16KD":
            continue
        tile = int(re.findall(r"g_node\[(\d+)", name)[0])
        row, place = divmod(tile, plan.tiles_per_row)
        if row >= len(plan.rows) or pinned[tile] == share:
            raise FlowError(f"{DESIGNS}: the floorplan has no room for tile {tile}'s block RAMs")
        column, slot = sites[place * share + pinned[tile]]
        cell["attributes"]["BEL"] = f"X{column}/Y{plan.rows[row]}/EBR{slot}"
        pinned[tile] += 1
    path.write_text(json.dumps(netlist))
