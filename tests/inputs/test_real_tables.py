"""Tables as instructors have them: IDs, dates, words, several classes, and a held-out set of their own."""

import datetime
import re

import numpy as np
import openpyxl
import pytest
from support import SAMPLES, clip_of, narration, refusal, succeed, traced

from gdclips.inputs.errors import InputError
from gdclips.inputs.table import read_table
from gdclips.narration.sound.spoken import spoken
from gdclips.stage.ticks import date_ticks

FAULTS = SAMPLES / "faults"
L = "logistic_regression", "--data"


@pytest.fixture
def table(tmp_path):
    def write(text, name="t.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.mark.parametrize("name", ["crosswise.csv", "middle.csv"])
def test_where_no_line_helps_every_chance_is_a_half(name):
    assert "every chance is a half. No straight line" in narration(L[0], data=FAULTS / name)["ending"]
    assert traced(*L, FAULTS / name)[0]["right"] == 2


def test_of_two_columns_that_could_be_the_labels_the_user_chooses():
    command = "trace", *L, FAULTS / "two_yes_no_columns.csv", "--x", "hours"
    assert "--y, among the columns that could be them: 1 'passed', 3 'commutes'" in refusal(*command)
    assert "'hours' for x and 'passed' for y" in succeed(*command, "--y", "passed").stdout
    assert "'passed' for y" in succeed(*command, "--y", "passed", "--csv").stderr
    (run,) = traced(*command[1:], "--y", "passed")
    assert (run["fit"]["w"], run["fit"]["b"]) == pytest.approx((1.25068, -4.36142), abs=1e-5)
    assert run["columns"] == {"x": ["hours"], "y": "passed"}


def test_labels_by_which_a_long_table_is_sorted_are_not_overlooked(table):
    rows = "".join(f"{int(n > 300)},{n % 17},{'yes' if n % 2 else 'no'}\n" for n in range(500))
    assert "Choose the labels with --y" in refusal("trace", *L, table("passed,hours,commutes\n" + rows))


@pytest.mark.parametrize(
    "name",
    ["Customer ID", "customer_id", "CustomerID", "PassengerId", "Student No.", "学号", "#", "S/N", "Participant"],
)
def test_an_identifier_is_no_feature(table, name):
    text = (FAULTS / "customer_id.csv").read_text().replace("Customer ID", name)
    assert read_table(table(text), labelled=True)[0].x_names == ("visits",)
    assert read_table(table(text))[0].x_names == ("visits",)


@pytest.mark.parametrize("name", ["paid", "Humid", "price index", "ACID", "piano"])
def test_a_measurement_is_not_taken_for_one(table, name):
    text = (FAULTS / "customer_id.csv").read_text().replace("Customer ID", name)
    assert read_table(table(text), labelled=True)[0].x_names == (name, "visits")


def test_labels_are_called_by_their_own_names():
    assert "either 1 or 0." in narration(L[0], data=FAULTS / "savetxt_labels.txt")["question"]
    words = narration(L[0], data=FAULTS / "labels_one_two.csv")
    assert "this example being 2" in words["example"]
    assert "a one" not in " ".join(words.values())


def test_two_classes_of_three_can_be_chosen(table):
    path = table("length,kind\n" + "".join(f"{n},{kind}\n" for n, kind in enumerate("abcbabccab")))
    assert "--classes NO,YES" in refusal("trace", *L, path)
    assert "Left out 3 of 10 rows" in succeed("trace", *L, path, "--classes", "B, a").stderr
    (run,) = clip_of(L[0], data=path, classes=["b", "a"]).runs
    assert run.objective.data.x.ravel().tolist() == [0, 1, 3, 4, 5, 8, 9]
    assert run.objective.data.y.tolist() == [1, 0, 0, 1, 0, 1, 0]
    assert "has no 'd'" in refusal("trace", *L, path, "--classes", "a,d")
    assert "two different" in refusal("trace", *L, path, "--classes", "a,A")
    assert "--data" in refusal("trace", L[0], "--classes", "a,b")


def test_which_word_counts_as_one_is_known_or_said(table):
    data, notices = read_table(table("x,y\n1,Rejected\n2,Approved\n3,Rejected\n"), labelled=True)
    assert (data.classes, notices) == (("Rejected", "Approved"), [])
    _, notices = read_table(table("x,y\n1,dog\n2,cat\n3,dog\n"), labelled=True)
    assert "'dog' counts as 1. To swap" in notices[0]


def test_two_words_for_a_feature_are_zero_and_one(table):
    data, notices = read_table(FAULTS / "word_feature.csv", ["height", "side"], "tall", labelled=True)
    assert data.x[:, 1].tolist() == [0, 1, 0, 1, 0, 1]
    assert "'left' counts as 0 and 'right' as 1" in notices[0]
    with pytest.raises(InputError, match="holds words, with 3 different values"):
        read_table(table("side,y\nleft,1\nright,2\nup,4\n"))


DAYS = [datetime.date(2020, 1, 15), datetime.date(2020, 7, 2), datetime.date(2021, 3, 20)]
YEARS = [2020 + 14 / 366, 2020.5, 2021 + 78 / 365]


@pytest.mark.parametrize("gap", [",", ";", "\t"])
@pytest.mark.parametrize(
    "spelling",
    ["%Y-%m-%d", "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d-%b-%y", '"%B %d, %Y"', "%Y-%m-%d 00:00:00"],
)
def test_dates_are_read_as_years(table, spelling, gap):
    rows = "".join(f"{day.strftime(spelling)}{gap}north{gap}{n}\n" for n, day in enumerate(DAYS))
    data, _ = read_table(table(f"day{gap}shop{gap}sales\n{rows}"))
    assert (data.x.ravel().tolist(), data.dates, data.y_name) == (pytest.approx(YEARS, abs=1e-9), (0,), "sales")


def test_dates_in_a_workbook_and_in_chinese(table, tmp_path):
    book = openpyxl.Workbook()
    for row in ("sales", "day"), *enumerate(DAYS):
        book.active.append(row)
    book.save(tmp_path / "t.xlsx")
    chinese = "".join(f"{day.year}年{day.month}月{day.day}日,{n}\n" for n, day in enumerate(DAYS))
    for path in tmp_path / "t.xlsx", table(f"日期,销量\n{chinese}"):
        assert read_table(path)[0].x.ravel() == pytest.approx(YEARS, abs=1e-9)


@pytest.mark.parametrize(
    ("rows", "message"),
    [("01/02/2021,1\n01/03/2021,2\n", "day or its month first"), ("2021-02-01,1\n2021-02-30,2\n", "Row 3.*not a date")],
)
def test_a_date_that_is_not_clear_is_refused(table, rows, message):
    with pytest.raises(InputError, match=message):
        read_table(table(f"day,sales\n{rows}"))


def test_dates_are_shown_and_said_as_dates():
    words = narration("linear_regression", data=FAULTS / "dates.csv", predict="2021-04-15")
    assert re.search(r"2021-04-15.* 19\.9\b", words["prediction"])
    assert re.search(r"0\.1 years.* (up|rise) .*2\.94", words["meaning"])
    assert spoken("On 2021-04-15.", "en") == "On April fifteenth 2021."
    assert date_ticks((2020.99, 2021.3), 5) == (
        pytest.approx([2021 + days / 365 for days in (0, 31, 59, 90)]),
        ["2021-01", "2021-02", "2021-03", "2021-04"],
    )


def test_dates_that_are_passed_over_are_named(table):
    data, notices = read_table(table("day,price,sales\n2021-01-01,3,9\n2021-01-02,4,7\n"))
    assert (data.x_names, "To use 1 'day', give --x" in notices[0]) == (("price",), True)


@pytest.mark.parametrize("text", [(FAULTS / "sideways.tsv").read_text(), "My data\nx,1,2,3,4\nok,no,no,yes,yes\n"])
@pytest.mark.parametrize("lesson", ["linear_regression", "logistic_regression"])
def test_a_table_on_its_side_is_named_as_such(table, lesson, text):
    assert "on its side" in refusal("trace", lesson, "--data", table(text))


WAVE = "regularization", "--data", FAULTS / "one_wave.csv"


def test_with_nothing_held_out_all_rows_are_fitted_and_nothing_is_said_of_others():
    assert "--holdout" in refusal("trace", *WAVE, "--degree", 9)
    assert traced(*WAVE, "--degree", 9, "--holdout", 0, "--steps", 50)[0]["rows"] == 10
    x, y = np.loadtxt(WAVE[-1], delimiter=",", skiprows=1).T
    fit = traced(*WAVE, "--degree", 2, "--holdout", 0)[0]["fit"]
    assert [*fit["w"][::-1], fit["b"]] == pytest.approx(np.polyfit(x, y, 2))
    words = narration(WAVE[0], data=WAVE[-1], degree=2, holdout=0)
    assert "held-out" not in " ".join(words.values())


@pytest.mark.parametrize(("share", "held"), [("20%", [5]), (0.3, [4, 7]), ("1/2", [2, 4, 6, 8])])
def test_a_share_is_held_out_evenly(share, held):
    assert clip_of(WAVE[0], data=WAVE[-1], holdout=share).params.study.held_out.x.ravel().tolist() == held


def test_a_table_of_ones_own_is_held_out_by_its_columns_names(table):
    other = table("Depth;note;hour\n20;a;1,5\n11;b;12\n", "other.csv")
    study = clip_of(WAVE[0], data=WAVE[-1], holdout=other).params.study
    assert (study.training.rows, study.held_out.x.ravel().tolist(), study.held_out.y.tolist()) == (
        10,
        [1.5, 12],
        [20, 11],
    )
    assert "'hour' is not among" in refusal("trace", *WAVE, "--holdout", table("a,b\n1,2\n3,5\n"))
    assert "from 0 to 0.9" in refusal("trace", *WAVE, "--holdout", 20)


def test_alpha_turns_scaling_off_and_a_notice_gives_the_way_back(table):
    path = table("feet,price\n900,200\n1400,310\n2100,390\n2600,560\n")
    (usual,) = traced("linear_regression", "--data", path)
    notice = succeed("trace", "linear_regression", "--data", path, "--alpha", usual["alpha"]).stderr
    assert traced("linear_regression", "--data", path, *notice.rpartition("give: ")[2].split()) == [usual]


@pytest.mark.parametrize(
    "below",
    ["Total,6,60\nSource: registrar,,", "Total,6,60\nAverage,2,20\nStd dev,1,10", "Class total,6,60", ",6,60,Total"],
)
def test_totals_below_the_data_are_not_fitted(table, below):
    data, notices = read_table(table(f"name,hours,score,note\nAnn,1,10,\nBo,2,20,\nMax,3,30,\n{below}\n"))
    assert (data.y.tolist(), "a summary below the data" in notices[0]) == ([10, 20, 30], True)


@pytest.mark.parametrize("last", ["yes no absent no yes no", "2 4 2 4 4 2"])
def test_a_last_column_of_few_values_may_be_the_labels_too(table, last):
    rows = "".join(f"{n},{'MF'[n % 2]},{label}\n" for n, label in enumerate(last.split()))
    assert "2 'sex', 3 'result'" in refusal("trace", *L, table(f"hours,sex,result\n{rows}"))


@pytest.mark.parametrize(
    "cells", ["10.2029 01.2030", "20291001 20300101", "2029.10 2030.01", "Oct-29 Jan-30", "1-Oct-29 1-Jan-30"]
)
def test_months_as_spreadsheets_write_them(table, cells):
    rows = "".join(f"{cell},{n}\n" for n, cell in enumerate(cells.split()))
    assert "from 2029-10-01 to 2030-01-01" in read_table(table(f"Date,sales\n{rows}"))[1][0]


def test_an_identifier_never_stands_in_for_a_column_that_cannot_be_read(table):
    with pytest.raises(InputError, match="only if you name it: 1 'Student ID', 2 'hours'"):
        read_table(table("Student ID,hours,score\n1,1 h,50\n2,2 h,60\n3,4 h,70\n"))


def test_a_workbook_may_have_words_for_its_labels(tmp_path):
    book = openpyxl.Workbook()
    for row in ("hours", "passed"), (1, False), (2, True), (3, False):
        book.active.append(row)
    book.save(tmp_path / "t.xlsx")
    assert read_table(tmp_path / "t.xlsx", labelled=True)[0].y.tolist() == [0, 1, 0]
