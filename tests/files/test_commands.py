import json

import numpy as np
import pytest
from matplotlib.image import imread

import axesbits as ab
from axesbits.commands import segment as segment_command
from axesbits.commands.main import main
from axesbits.data import lines, station
from axesbits.files.hourly import compare
from axesbits.files.pictures import days_picture
from axesbits.staircase import staircase
from file_makers import CLOCKS, DAYS, NAMES, column_per_hour, readings, row_per_hour, save

POINTS, _ = lines(per_line=20)
FEW = POINTS[::3]  # for a whole staircase


@pytest.fixture
def run(tmp_path, capsys):
    def command(name, rows, *flags, code=0):
        assert main([name, str(save(tmp_path / "a.csv", rows)), *map(str, flags)]) == code
        out, err = capsys.readouterr()
        assert not (out if code else err)
        return err if code else json.loads(out) if "--json" in flags else out

    return command


def test_axes_json(run):
    rows = [*row_per_hour(), ["Total", 1]]
    rows[1][1] = "n/a"
    result, days = run("axes", rows, "--json"), DAYS[1:]
    assert (result["rows"], result["dropped"], result["total"], result["peak_hour"]) == (
        13,
        2,
        days.sum(),
        18,
    )
    assert {key: n for key, n in result["dropped_reasons"].items() if n} == {"incomplete": 1, "totals": 1}
    assert result["left_out"] == {"incomplete": NAMES[:1], "totals": [338]}
    for name, axes in (("learned", ab.learn_axes(days)), ("fourier", ab.fourier_axes(days))):
        assert result["axes_needed"][name] == axes.needed(days)
        assert np.allclose(result["variance_share"][name], axes.shares)
    assert result["axes_needed_held_out"]["learned"] is None  # noise cannot be learned


def test_held_out_days_are_the_alternate_ones():
    days = station()
    expected = [method(days[::2]).needed(days[1::2]) for method in (ab.learn_axes, ab.fourier_axes)]
    assert list(compare(days).held_out.values()) == expected


def test_axes_report_and_plot(run, tmp_path):
    rows = column_per_hour()
    rows[2][5] = ""
    report = run("axes", rows, "--plot", tmp_path / "a.png")
    assert "13 complete days, each with 24 hourly bins" in report
    assert "Incomplete days left out: 1 (2024-03-02)" in report
    assert imread(tmp_path / "a.png").std() > 0.05


@pytest.mark.parametrize(("name", "marks"), [("axes", ["--hour-marks"]), ("segment", [])])
def test_the_report_names_a_flag_for_each_assumption(run, name, marks):
    rows = column_per_hour(days=DAYS / 2) if name == "axes" else [list("xyz"), *POINTS[:6].tolist()]
    report = run(name, rows)
    assert [flag for flag in ("--separator", "--header-row", "--decimal", *marks) if flag not in report] == []


def test_the_flags_reach_the_reader(run):
    rows = [["Title;of;it"], ["t;n"], *([f"{t:%j/%Y %H};{-n}"] for t, n in readings())]
    flags = ["--separator", ";", "--encoding", "ascii", "--header-row", 2, "--time-format", "%j/%Y %H"]
    result = run("axes", rows, *flags, "--keep-negative", "--repeats", "mean", "--as-is", "--json")
    assert (result["total"], result["value"]) == (-DAYS.sum(), "n")


def test_negative_days_are_drawn_whole(read):
    picture = days_picture(read(column_per_hour(days=DAYS - 500), keep_negative=True))
    low, high = picture.panels[0].get_ylim()
    assert low <= DAYS.min() - 500 and DAYS.max() - 500 <= high


def test_months_are_not_called_days(run):
    rows = [["month", *CLOCKS], *([f"2024-{n + 1:02}", *day] for n, day in enumerate(DAYS[:12]))]
    rows[1][1] = ""
    report = run("axes", rows)
    assert "11 complete months" in report and "Incomplete months left out: 1 (2024-01)" in report
    assert "day" not in report


def test_days_that_never_vary(run, tmp_path):
    rows = column_per_hour(days=np.zeros_like(DAYS))
    assert "Every day is the same" in run("axes", rows, "--plot", tmp_path / "a.svg")


@pytest.mark.parametrize(
    ("name", "flags", "cause"),
    [
        ("axes", ["--where", "date"], "COLUMN=VALUE"),
        ("axes", ["--plot", "a.txt"], ".png"),
        ("axes", ["--plot", "nowhere/a.png"], "no folder"),
        ("axes", ["--sheet", "1"], "no sheets"),
        ("segment", ["--eps", "0"], "positive"),
        ("segment", ["--eps", "nan"], "positive"),
        ("segment", ["--header-row", "99"], "out of range"),
    ],
)
def test_bad_flags(run, name, flags, cause):
    assert cause in run(name, column_per_hour(), *flags, code=2)


@pytest.mark.parametrize("centred", [False, True])
def test_segment_json(run, centred):
    result = run("segment", [list("xyz"), *POINTS.tolist()], "--eps", 0.1, "--json", *["--centred"] * centred)
    expected = ab.segment(POINTS, 0.1, centred=centred)
    assert (result["labels"], result["clusters"]) == (expected.labels.tolist(), expected.count)
    assert result["bits"] == {
        part: getattr(expected.code_length, part) for part in ("points", "axes", "labels", "total")
    }
    assert result["file_rows"] == list(range(2, 62))


def test_segment_without_eps_takes_the_widest_step(run, tmp_path):
    stairs = staircase(FEW)
    result = run("segment", FEW.tolist(), "--json", "--plot", tmp_path / "a.png")
    assert [step["clusters"] for step in result["staircase"]] == stairs.counts
    assert (result["eps"], result["clusters"]) == (stairs.widest_step().eps, stairs.widest_step().count)
    assert result["widest_step"]["low"] == stairs.widest_step().low
    assert imread(tmp_path / "a.png").std() > 0.05
    assert "The widest step runs from" in run("segment", FEW.tolist())


@pytest.mark.parametrize(
    ("points", "flags"),
    [
        *((points, ["--eps", 0.1]) for points in (FEW[:, :1], FEW[:, :2], POINTS[:4].T)),
        *((points, []) for points in (POINTS[:1], np.zeros((3, 2)))),  # whose staircases are flat
    ],
)
def test_any_shape_is_drawn(run, tmp_path, points, flags):
    result = run("segment", points.tolist(), *flags, "--json", "--plot", tmp_path / "a.png")
    assert len(result["labels"]) == len(points)
    assert (tmp_path / "a.png").exists()


def test_points_far_from_the_origin_are_offered_the_centred_form(run):
    assert "--centred" in run("segment", (POINTS + 10).tolist(), "--eps", 0.1)


def test_progress_goes_to_stderr(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(segment_command, "QUIET_SECONDS", 0)
    main(["segment", str(save(tmp_path / "a.csv", POINTS.tolist())), "--eps", "0.1", "--json"])
    out, err = capsys.readouterr()
    assert "Merging: 100%" in err
    assert json.loads(out)["rows"] == 60
