"""Time loading the solar system on a date: `python benchmarks/sky.py`. It prints a Markdown table.

Each figure is the best of three, on days that differ so that none is remembered.
"""

from functools import partial
from timeit import timeit

from gravbox.game import Simulation


def main() -> None:
    Simulation.load("solar-system")  # which compiles, or loads the kernels
    print("| `solar-system` in | loads in (target 1 s) |\n|---|---|")
    for year in (2027, 2000, 1970, 2087, 2200, 1800):
        dates = ({"date": f"{year}-02-0{day}"} for day in (1, 2, 3))
        loads = (partial(Simulation.load, "solar-system", date) for date in dates)
        print(f"| {year} | {min(timeit(load, number=1) for load in loads):.2f} s |", flush=True)


if __name__ == "__main__":
    main()
