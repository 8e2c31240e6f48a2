"""How long three simple players last in the endless game, and what they score.

python benchmarks/endless.py [SEEDS]
"""

import sys
from pathlib import Path
from time import process_time

from gravbox.game import Simulation

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from foraging import careful, greedy, idle, play

LONGEST = 1200  # seconds


def main(seeds: int) -> None:
    print("| player | seed | lasted (s) | score | ending | ms of CPU for each second |")
    print("|---|---|---|---|---|---|")
    for player in (idle, greedy, careful):
        for seed in range(1, seeds + 1):
            sim, began = Simulation.load("endless", {"seed": seed}), process_time()
            game = play(sim, player, LONGEST)
            cost = 1e3 * (process_time() - began) / game.lasted
            figures = f"{game.lasted:.0f} | {game.score} | {game.ending} | {cost:.0f}"
            print(f"| {player.__name__} | {seed} | {figures} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 5)
