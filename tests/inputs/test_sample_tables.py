"""Small files that were once misread, through the command line."""

import pytest
from support import SAMPLES, refusal, succeed, traced

TRACE = ["linear_regression", "--data"]
TABLES = SAMPLES / "tables"


@pytest.mark.parametrize(
    ("name", "options", "w", "b"),
    [
        ("degrees_cp1252.csv", "", 2, 1),
        ("degrees_cp1252.csv", "--encoding latin-1", 2, 1),
        ("dollars.csv", "", 2, 1000),
        ("preamble.dat", "--x x --y y", 2, 1),
        ("mixed_header.data", "--x speed --y load", 2, 1),
        ("wavelength_header.csv", "--header yes", 1.04, 0.015),
    ],
)
def test_the_right_fit(name, options, w, b):
    assert traced(*TRACE, TABLES / name, *options.split())[0]["fit"] == pytest.approx({"w": w, "b": b})


def test_a_legacy_encoding_is_named_with_the_headers_as_read():
    notice = succeed("trace", *TRACE, TABLES / "degrees_cp1252.csv").stderr
    assert "Windows-1252, with the headers Temp (°C), Sales" in notice


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("wavelength_header.csv", "", "Row 1 (400, 600) is unlike the rest. Give --header yes"),
        ("one_column_commas.csv", "", "header names one column"),
        ("wrapped.txt", "", "wrapped over several lines"),
        ("pairs.npy", "", "NumPy array"),
        ("pairs.mat", "", "MATLAB file"),
        ("stray_cell.xlsx", "", "Cell XFD5000"),
        ("stray_cell_last_row.xlsx", "", "Cell XFD1048576"),
        ("dollars.csv", "--encoding rot13", "--encoding needs the name of an encoding"),
    ],
)
def test_a_refusal_that_names_the_cause(name, options, message):
    assert message in refusal("trace", *TRACE, TABLES / name, *options.split())


def test_full_width_digits_are_digits(tmp_path):
    (tmp_path / "wide.csv").write_text("x,y\n１．５,４\n２,５\n－３,－５\n", encoding="utf-8")
    assert traced(*TRACE, tmp_path / "wide.csv")[0]["fit"] == pytest.approx({"w": 2, "b": 1})
