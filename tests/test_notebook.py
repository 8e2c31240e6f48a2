"""The example notebook in a real kernel, and sweeps on each kind of executor."""

import base64
import io
import json
import math
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import sweep
from PIL import Image
from screen import ctx  # noqa: F401 (a fixture)

NOTEBOOK = Path(__file__).parent.parent / "examples" / "notebook.ipynb"
FILMS_ON_THREADS = """
from concurrent.futures import ThreadPoolExecutor

def film(_):
    return render(release(BETAS), until=1, size=(160, 90), seconds=0.1).data

with ThreadPoolExecutor(2) as executor:
    assert set(executor.map(film, range(2))) == {film(0)}
"""
ON_DASK = """
import json, sys
from distributed import Client, LocalCluster
from gravbox.components import Columnar
from gravbox.game import Simulation

class Push(Columnar):
    strength: float = 0.0

def push(stage):
    stage.acceleration[:, 0] += stage.columns[:, 0]

def pushed(strength):
    sim = Simulation(G=1)
    sim.spawn(Push(strength), mass=1)
    sim.add_force(push, reads=(Push,))
    return sim

def finish(sim):
    for _ in range(8):
        sim.advance(0.25)
    return sim

if __name__ == "__main__":
    sys.path.insert(0, sys.argv[1])
    from sweep import sweep

    # Even with no dashboard Dask serves HTTP, on every interface unless it is given an address.
    local = dict.fromkeys(["dashboard_address", "worker_dashboard_address"], "127.0.0.1:0")
    local |= {"host": "127.0.0.1", "scheduler_kwargs": {"dashboard": False}, "local_directory": "."}
    with LocalCluster(n_workers=1, threads_per_worker=3, **local) as cluster:
        with Client(cluster) as client:
            executor, sent = client.get_executor(), [pushed(k) for k in range(6)]
            ends = [*executor.map(finish, sent), *sent]
            rows = [[sim.positions[0, 0], sim.bodies.column(Push)[0]] for sim in ends]
            print(json.dumps([sweep(executor), rows]))
"""


def check_ranges(ranges):
    """In a vacuum the range is v² sin 2θ / g."""
    vacuum = [30**2 * math.sin(math.radians(2 * angle)) / 9.81 for angle in sweep.ANGLES]
    assert ranges["vacuum"] == pytest.approx(vacuum, rel=1e-3)
    assert np.less(ranges["air"], vacuum).all()


def test_the_sweep_runs_on_threads():
    with ThreadPoolExecutor(4) as executor:
        check_ranges(sweep.sweep(executor))


@pytest.mark.slow
def test_dask_runs_the_sweep_and_carries_the_classes_of_the_main_program(tmp_path):
    (tmp_path / "main.py").write_text(ON_DASK, "utf-8")
    command = [sys.executable, "main.py", NOTEBOOK.parent]
    ranges, rows = json.loads(subprocess.check_output(command, cwd=tmp_path, timeout=900))
    check_ranges(ranges)
    moved, kept = [(k * 2**2 / 2, k) for k in range(6)], [(0, k) for k in range(6)]
    np.testing.assert_allclose(rows, moved + kept, atol=1e-9)


def test_the_notebook_is_stored_without_outputs():
    assert not any(cell.get("outputs") for cell in json.loads(NOTEBOOK.read_bytes())["cells"])


def film_in(output):
    (source,) = re.findall('src="data:image/gif;base64,(.*?)"', output["text/html"])
    return Image.open(io.BytesIO(base64.b64decode(source)))


@pytest.mark.slow
@pytest.mark.usefixtures("ctx")
def test_the_notebook_runs_in_a_kernel_with_no_screen(tmp_path, monkeypatch):
    import nbformat
    from nbclient import NotebookClient

    for name in ("DISPLAY", "ARCADE_HEADLESS"):
        monkeypatch.delenv(name, raising=False)
    for name in ("IPYTHONDIR", "JUPYTER_DATA_DIR"):
        monkeypatch.setenv(name, str(tmp_path))
    notebook = nbformat.read(NOTEBOOK, 4)
    (component,) = (cell.source for cell in notebook.cells if cell.source.startswith("class "))
    more = (
        component + "\n    size: float = 1.0",
        "pd.DataFrame(sim.bodies).iloc[-1, -2:].tolist()",
        "render(sim, until=16, size=(160, 90), seconds=0.2)",
        "import matplotlib.pyplot as plt; plt.close(plt.figure()); plot(sim, until=17)",
        "result.measured.to_json()",
        FILMS_ON_THREADS,
    )
    notebook.cells += map(nbformat.v4.new_code_cell, more)
    NotebookClient(notebook, timeout=900, resources={"metadata": {"path": tmp_path}}).execute()

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert {output.output_type for output in outputs} == {"execute_result"}, outputs
    table, film, _, figure, redefined, second_film, second_figure, measured = (
        output.data for output in outputs
    )
    assert "β = 0.7" in table["text/html"] and "8 bodies" in table["text/plain"]
    assert (film_in(film).size, film_in(film).n_frames) == ((640, 360), 75)
    assert len(film["text/html"]) < 2e6 and len(film["text/plain"]) < 100
    assert film_in(second_film).n_frames == 5
    assert "image/png" in figure and "image/png" in second_figure
    assert redefined["text/plain"] == "[0.7, 1.0]"
    found = [float(e) for e in re.findall(r":([-\d.e]+)", measured["text/plain"])]
    betas = np.array([0, 0.1, 0.2, 0.3, 0.4, 0.6, 0.7])
    assert found == pytest.approx(betas / (1 - betas), abs=1e-6)
