"""`python -m benchmarks [PART…]` prints each figure's median over the rounds, and its spread."""

import sys
from statistics import median

from benchmarks import moves, storage, waiting
from benchmarks.rig import Figure

PARTS = {
    "moves": moves.moves_and_polls,
    "computers": moves.computer_turns,
    "long-games": moves.long_games,
    "waking": waiting.waking,
    "parking": waiting.parking,
    "memory": storage.memory,
    "growth": storage.growth,
}


def row(figure: Figure) -> str:
    middle = median(figure.values)
    spread = f"{min(figure.values):.2f} to {max(figure.values):.2f}" if figure.values[1:] else ""
    target = ""
    if figure.target:
        target = f"{figure.target:g} {figure.unit}" + (" MISSED" if middle > figure.target else "")
    return f"| {figure.name} | {middle:.2f} {figure.unit} | {spread} | {target} | {figure.note} |"


if __name__ == "__main__":
    chosen = sys.argv[1:] or list(PARTS)
    if sys.platform != "linux":
        sys.exit("The benchmark reads other processes' CPU clocks, which needs Linux.")
    if unknown := set(chosen) - set(PARTS):
        sys.exit(f"Unknown part {min(unknown)!r}. The parts are: {', '.join(PARTS)}.")
    print("| figure | median | spread | at most | |\n|---|---|---|---|---|")
    for part in chosen:
        for figure in PARTS[part]():
            print(row(figure), flush=True)
