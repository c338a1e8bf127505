"""The explorers in a real JupyterLab, where a kernel answers every change."""

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

import axesbits as ab
from axesbits.data import lines, station
from exploring import agrees, announced, control, drawing, find, move, position, readouts, serious_faults
from lab import jupyter_lab, run_all

CELL = """
from axesbits.data import lines
from axesbits.views.explorers import eps_explorer, k_explorer, shift_explorer
shift = shift_explorer()
display(k_explorer(), shift, eps_explorer(*lines(per_line=40), 0.1, tolerances=[0.01, 1]))
shift.controls["shift"].value = 5
"""


def test_all_three_work_with_a_kernel(browser, tmp_path):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(new_notebook(cells=[new_code_cell(CELL)], metadata=kernel), tmp_path / "three.ipynb")
    with jupyter_lab(tmp_path) as address, browser.new_context() as context:
        page = context.new_page()
        page.set_default_timeout(180_000)
        page.goto(f"{address}/lab/tree/three.ipynb")
        run_all(page)
        k, shift, eps = (find(page, name) for name in ("k", "shift", "eps"))
        axes = ab.learn_axes(station())

        move(k, "k", 6)
        move(k, "place", 1)
        k.locator('[data-button="problem_1"]').press("Enter")
        assert [position(k, name) for name in ("k", "day", "place")] == [3, 3, 0]
        assert agrees(readouts(k)["day_learned"], axes.error(station(seed=1)[2], 3))

        shift.locator('[aria-valuetext="5 h late"]').wait_for()  # set from Python
        move(shift, "shift", 7)
        assert agrees(readouts(shift)["error"], axes.error(ab.shift(axes.mean, 7), 3))

        for key, tolerance in (("End", 1), ("Home", 0.01), ("End", 1)):
            control(eps, "eps").press(key)
            result = ab.segment(lines(per_line=40)[0], tolerance)
            assert announced(eps, "eps") == str(tolerance)
            assert position(eps, "merges") == len(result.merges)
            assert agrees(readouts(eps)["merged"], result.code_length.total)
        before = drawing(eps, "points")
        eps.get_by_role("application").press("ArrowDown")  # elsewhere, this key moves to the next cell
        assert drawing(eps, "points") != before

        k.locator(".ab-control-k .slider-container").click()  # the notebook must not take the keys back
        page.keyboard.press("ArrowRight")
        assert position(k, "k") == 13
        shift.get_by_role("button", name="Full screen").click()
        assert shift.bounding_box() == {"x": 0, "y": 0, **page.viewport_size}
        page.keyboard.press("Escape")
        assert "?" not in page.url  # JupyterLab's address is not the explorers' to write

        assert serious_faults(page) == []
        page.evaluate(
            "() => jupyterapp.commands.execute('apputils:change-theme', {theme: 'JupyterLab Dark'})"
        )
        page.locator('body[data-jp-theme-light="false"]').wait_for(state="attached")
        assert k.evaluate("root => getComputedStyle(root).colorScheme") == "dark"
