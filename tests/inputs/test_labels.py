"""Two labels, however they are written."""

import pytest

from gdclips.inputs.errors import InputError
from gdclips.inputs.table import read_table


def read(tmp_path, text, **options):
    (tmp_path / "t.csv").write_text(text, encoding="utf-8")
    return read_table(tmp_path / "t.csv", labelled=True, **options)[0]


@pytest.mark.parametrize(
    "labels",
    [
        *("0 1 0 1", "0 1.0 0.0 1", "-1 +1 -1 1", "2 10 2 10", "no YES No yes", "FALSE TRUE false true", "N Y N Y"),
        *("fail pass fail pass", "ham spam ham spam", "rejected admitted rejected admitted", "B M B M", "- + - +"),
        *("否 是 否 是", "不及格 及格 不及格 及格", "none mild None mild", "non-smoker regular non-smoker regular"),
    ],
)
@pytest.mark.parametrize(
    "layout", ["x,y\n|{x},{y}", "|{x},{y}", "Results\n\nid;label;x\n|{n};{y};{x}", "x\ty\n|{x}\t {y} "]
)
def test_any_two_labels_give_zero_and_one(tmp_path, labels, layout):
    header, row = layout.split("|")
    rows = (row.format(n=n, x=x, y=y) for n, (x, y) in enumerate(zip((4, 7, 5, 6), labels.split(), strict=True)))
    data = read(tmp_path, header + "\n".join(rows))
    assert (data.x.ravel().tolist(), data.y.tolist()) == ([4, 7, 5, 6], [0, 1, 0, 1])
    assert data.classes == tuple(labels.split()[:2])


def test_two_features_are_found_and_a_missing_label_drops_its_row(tmp_path):
    data = read(tmp_path, "name,a,b,ok\nA,1,2,yes\nB,2,1,\nC,3,5,no\nD,4,3,NA\nE,5,4,no\n")
    assert (data.x_names, data.y_name, data.y.tolist()) == (("a", "b"), "ok", [1, 0, 0])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,y\n1,a\n2,b\n3,c\n4,a\n", r"3 different values: 'a' \(2\), 'b' \(1\), 'c' \(1\)"),
        ("x,y\n1,yes\n2,Yes\n3,YES\n", "only one label"),
        ("x,y\n1,a\n2,a\n3,a\nNA,b\n", "Only one label is left"),
        ("a,b,c,y\n1,2,3,0\n2,3,4,1\n3,5,9,1\n", "one or two columns"),
        ("a,b,x\n0,n,3\n1,y,4\n1,n,9\n", "Choose the labels with --y"),
    ],
)
def test_anything_else_is_explained(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)
