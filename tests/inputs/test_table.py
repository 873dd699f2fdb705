import io
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from gdclips.inputs.cells import MAX_BYTES, MAX_ROWS, MAX_WORKBOOK_BYTES
from gdclips.inputs.errors import InputError
from gdclips.inputs.table import read_table

SHARED = Path(__file__).resolve().parents[3] / "shared" / "data"
POINTS = [[1.5, 1200], [2.25, -3.5], [4, 7]]
PLAIN = "size,price\n1.5,1200\n2.25,-3.5\n4,7\n"
BARE = PLAIN.partition("\n")[2]
NAMED, UNNAMED = ("size", "price"), ("x", "y")


@pytest.fixture
def read(tmp_path):
    def read(content, *args, **options):
        path = tmp_path / "table"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, *args, **options)

    return read


def points(data):
    return np.column_stack([data.x, data.y]).tolist()


def names(data):
    return (*data.x_names, data.y_name)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.skipif(not SHARED.is_dir(), reason="The reference data is not beside this checkout.")
@pytest.mark.parametrize(
    ("file", "x", "y", "rows", "w", "b"),
    [
        ("ex1data1.txt", [], None, 97, 1.193033644, -3.895780878),
        ("ex1data2.txt", ["1"], "3", 47, 134.5252877, 71270.49245),
        ("Advertising.csv", ["tv"], "Sales", 200, 0.04753664043, 7.032593549),
        ("GPA.csv", [], None, 105, 0.6748299034, 1.096823282),
        ("DecissionTreeData.csv", ["2"], "3", 20, 0.7680705418, -6.995417102),
        ("DecissionTreeData.csv", [], None, 20, 0.7680705418, -6.995417102),
    ],
)
def test_real_files_give_their_known_fit(file, x, y, rows, w, b):
    data, notices = read_table(SHARED / file, x, y)
    assert (data.rows, notices) == (rows, [])
    assert np.polyfit(data.x[:, 0], data.y, 1) == pytest.approx([w, b], rel=1e-9)


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        (PLAIN, NAMED),
        (BARE, UNNAMED),
        *((PLAIN.replace("\n", end), NAMED) for end in ["\r\n", "\r", "\r\r\n", ",\n", "\n,\n \n"]),
        *((PLAIN.replace(",", gap), NAMED) for gap in ["\t", ";", " ", "   ", ", ", ",\t", " | ", "\t\t"]),
        *((PLAIN.replace(",", gap).replace(".", ","), NAMED) for gap in "\t; "),
        *((BARE.replace(",", gap).replace(".", ","), UNNAMED) for gap in "\t; "),
        ("size,price\n" + BARE.replace("\n", ",\n"), NAMED),
        ('size,price\n"1,5",1200\n"2,25","-3,5"\n4,7', NAMED),
        ('\ufeffsize,price\n1.5,"1,200"\n225e-2,−3.5\n+4.,７', NAMED),
        ("size;price\n1,5;1.200\n2,25;-3,5\n4;7", NAMED),
        ("size;price\n1,5;1\u202f200,0\n2,25;-3,5\n4;7", NAMED),
        (",size,price\n7,1.5,1200\n0,2.25,-3.5\n3,4,7", NAMED),
        (",0,1\n0,1.5,1200\n1,2.25,-3.5\n2,4,7", ("0", "1")),
        ('"size" "price"\n"1" 1.5 1200\n"2" 2.25 -3.5\n"3" 4 7', NAMED),
        ("# size price\n1.5 1200\n2.25 -3.5\n4 7", NAMED),
        ("Floor area   Price ($)\n  1.5   1200\n 2.25   -3.5\n    4      7", ("Floor area", "Price ($)")),
        ("flat\tsize\tprice\nNo 1\t1.5\t1200\nNo 2\t2.25\t-3.5\nNo 3\t4\t7", NAMED),
        ("size,price,note\n1.5,1200\n2.25,-3.5,odd\n4,7", NAMED),
        ("a,1.5,1200\nb,2.25,-3.5\nc,4,7", UNNAMED),
    ],
)
def test_the_same_table_saved_in_other_ways(read, text, labels):
    data, notices = read(text)
    assert (points(data), names(data), notices) == (POINTS, labels, [])


@pytest.mark.parametrize(
    ("text", "labels", "notice"),
    [
        ("Houses, 2024\n\n" + PLAIN, NAMED, "row 1"),
        ("Source,census\nRows,3\n\n" + PLAIN, NAMED, "rows 1, 2"),
        ("Source,census\n\na,1.5,1200\nb,2.25,-3.5\nc,4,7", UNNAMED, "row 1"),
        ("Houses\n" + BARE, UNNAMED, "row 1"),
        ("size,price\nm²,$\n" + BARE, NAMED, "row 2"),
        ("Houses,\n" + PLAIN, NAMED, "row 1"),
        ("town,size,price\na,1.5,1200\nb,2.25,-3.5\nc,4,7\nTotal,7.75,1203.5", NAMED, "row 5"),
        ("size,price\n1.5,1200\n,1\n2,NA\n2.25,-3.5\nnan,#N/A\n9\n4,7", NAMED, "4 of 7 rows"),
        ("NA,1\n" + BARE, UNNAMED, "1 of 4 rows"),
        ("size,price\nNA,NA\n" + BARE, NAMED, "1 of 4 rows"),
    ],
)
def test_rows_left_out_are_reported(read, text, labels, notice):
    data, [said] = read(text)
    assert (points(data), names(data)) == (POINTS, labels)
    assert notice in said


@pytest.mark.parametrize(
    ("encoding", "labels"),
    [
        *((each, ("面积（平方米）", "价格")) for each in ["utf-8", "utf-8-sig", "utf-16", "gbk"]),
        ("cp1252", ("Größe (m²)", "Preis (€)")),
        ("utf-8", ("# rooms", "Price ($)")),
        ("utf-8", ("a // b", r"\frac{1}{x}_")),
    ],
)
def test_headers_are_kept_as_written(read, encoding, labels):
    data, _ = read(f"{','.join(labels)}\n{BARE}".encode(encoding))
    assert (points(data), names(data)) == (POINTS, labels)


def test_headers_are_tidied(read):
    assert names(read('" floor\n  area\u200b",pri\x07ce\n' + BARE)[0]) == ("floor area", "price")


def test_workbook(read):
    rows = [["Houses"], [], [None, *NAMED], *([None, *point] for point in POINTS), [None, 5, "#N/A"]]
    data, notices = read(workbook(Empty=[], Notes=[["Read me"]], Data=rows), ["2"], "3")
    assert (points(data), names(data)) == (POINTS, NAMED)
    assert "'Data'" in notices[0] and "row 7" in notices[-1]


@pytest.mark.parametrize(
    ("text", "x", "y", "expected", "labels"),
    [
        ("a,b\n1,2\n3,4", ["B"], None, [[2, 1], [4, 3]], ("b", "a")),
        ("a,b\n1,2\n3,4", [], "1", [[2, 1], [4, 3]], ("b", "a")),
        ("a,A\n1,2\n3,4", ["A"], "a", [[2, 1], [4, 3]], ("A", "a")),
        ("1,2,3\n4,5,6", ["3", "1"], "2", [[3, 1, 2], [6, 4, 5]], ("x1", "x2", "y")),
        ("id,a,b\n1,5,6\n2,7,8", ["id"], "b", [[1, 6], [2, 8]], ("id", "b")),
        ("a,b,ID\n5,6,1\n7,8,2", [], None, [[5, 6], [7, 8]], ("a", "b")),
        ("a_b,c\n1,2\n3,4", [], "A B", [[2, 1], [4, 3]], ("c", "a_b")),
        ("id,b\n1,6\n2,6", [], None, [[1, 6], [2, 6]], ("id", "b")),
        ("a,b,c\n1,2,NA\n3,4,oops", ["a"], "b", [[1, 2], [3, 4]], ("a", "b")),
        ("r,a,b\nAverage,1,2\nGood,3,4\nAverage,5,6", [], None, [[1, 2], [3, 4], [5, 6]], ("a", "b")),
    ],
)
def test_choosing_columns(read, text, x, y, expected, labels):
    data, notices = read(text, x, y)
    assert (points(data), names(data), notices) == (expected, labels, [])


@pytest.mark.parametrize(
    ("first", "rest"),
    [
        ("400,600", "0.10,0.12\n0.20,0.23\n0.30,0.31"),
        ("0.5,1.0", "210,330\n220,350\n240,360"),
        ("2019,2020", "1,2\n3,4"),
        ("0,1", "0.5,1.5\n-0.25,2.5\n1.75,0.5"),
    ],
)
def test_a_header_of_numbers_is_asked_about(read, first, rest):
    with pytest.raises(InputError, match=f"Row 1 .{first.replace(',', ', ')}. is unlike the rest.*--header yes"):
        read(f"{first}\n{rest}")
    rows = [[float(cell) for cell in line.split(",")] for line in [first, *rest.splitlines()]]
    data, notices = read(f"{first}\n{rest}", header=True)
    assert (points(data), names(data), notices) == (rows[1:], tuple(first.split(",")), [])
    assert points(read(f"{first}\n{rest}", header=False)[0]) == rows


def test_a_header_that_is_partly_numbers_is_never_fitted(read):
    with pytest.raises(InputError, match="--header"):
        read("time,4,6\n1,5,7\n2,3,5\n3,6,8", ["2"], "3")


@pytest.mark.parametrize(
    ("cell", "gap"), [("${:,}", ","), ("€{:,}", ","), ("£{:,}.00", ";"), ("¥{}", "\t"), ("{} %", ","), ("{},00 €", ";")]
)
def test_a_column_may_keep_to_one_unit(read, cell, gap):
    rows = [[1000, 3000], [2000, 5000], [5000, 11000]]
    lines = [gap.join(f'"{cell.format(value)}"' for value in row) for row in rows]
    data, notices = read("\n".join([f"spend{gap}income", *lines]))
    assert (points(data), notices) == (rows, [])


@pytest.mark.parametrize("encoding", ["cp1252", "gbk"])
def test_a_legacy_encoding_is_named_and_can_be_settled(read, encoding):
    header = {"cp1252": "Temp (°C),Sales", "gbk": "面积,价格"}[encoding]
    content = f"{header}\n{BARE}".encode(encoding)
    assert header.replace(",", ", ") in read(content)[1][0]
    data, notices = read(content, encoding="latin-1")
    assert (",".join(names(data)), notices) == (header.encode(encoding).decode("latin-1"), [])
    with pytest.raises(InputError, match="not text in utf-8"):
        read(content, encoding="utf-8")


def test_formulas_without_saved_values_are_named_not_passed_over(read):
    book = workbook(Data=[["size", "age", "price"], *([n, 9 - n, f"=2*A{n + 1}"] for n in (1, 2, 3))])
    with pytest.raises(InputError, match=r"column 3 'price'.*formula with no saved value"):
        read(book, ["size"], "price")
    with pytest.raises(InputError, match=r"Choose with --x and --y.*3 'price'"):
        read(book, ["size"])
    assert points(read(book, ["size"], "age")[0]) == [[1, 8], [2, 7], [3, 6]]


@pytest.mark.parametrize(
    ("content", "x", "y", "message"),
    [
        ("", [], None, "no rows of numbers"),
        ("a,b\n", [], None, "no rows of numbers"),
        ("a\n1\n2", [], None, "too few columns"),
        ("a,b\n1,2", [], None, "at least two rows.* has 1"),
        ("a,b\n1,\n2,NA", [], None, "has 0 .2 more with a missing value"),
        ("a,b\n3,1\n3,2", [], None, "Column 1 'a' is 3 in every row"),
        ("a,b,c\n1,2,3\n4,5,6", [], "c", "--x and --y.*1 'a', 2 'b', 3 'c'"),
        (PLAIN, ["size"], "1", "chosen twice"),
        (PLAIN, ["sise"], None, "Did you mean 'size'"),
        (PLAIN, [], "0", "--y '0' is not among the columns"),
        (BARE, ["size"], None, "no header"),
        ("a,a,b\n1,2,3\n4,5,6", ["a"], "b", "Give the position"),
        *((f"{PLAIN}\n5,{bad}", [], None, "Row 6, column 2 'price'") for bad in ["ten", "inf", "1_0", "$5", "2²"]),
        ("about 5,1\n" + BARE, [], None, "Row 1, column 1: 'about 5'"),
        ("a,b,c\n1,2,NA\nfoo,bar,NA\n3,4,5\n6,7,8", ["a"], "b", "Row 3, column 1 'a': 'foo'"),
        ("a;b\n1,5;2\n2.5;3", [], None, "Row 3.*one decimal mark"),
        ('a,b\n1,"1,200"\n2,"3,400"', [], None, "'1,200' could be 1.2 or 1200"),
        ("a;b\n1;1.200\n2;3.400", [], None, "'1.200' could be 1.2 or 1200"),
        ("a,b\n850,300,000\n900,310,000", [], None, "Row 2 has 3 cells"),
        ("a b c\n1 2 3\n4 6\n7 8 9", ["a"], "b", "Row 3 has 2 cells"),
        ('a,b,c\n1,2,"x\n3,4,y\n5,6,z', [], None, "Row 2 has a stray quotation mark"),
        ("a,b\n1,$2\n2,€3", [], None, "Row 2, column 2 'b'.*one unit"),
        ("1,2,3\n4,5\n6,7,8\n9,1\n", ["1"], "2", "wrapped over several lines"),
        (PLAIN + "1e200,1", [], None, "Row 5.*past the limit"),
        ("1e-200,1\n2e-200,2", [], None, "below the limit"),
        (bytes(range(256)), [], None, "not text"),
        (b"PK\x03\x04 cut short", [], None, "damaged"),
        pytest.param(workbook(Data=[*POINTS, [1, "#DIV/0!"]]), [], None, "Row 4, column 2: '#DIV/0!'", id="xlsx"),
    ],
)
def test_mistakes_are_explained(read, content, x, y, message):
    with pytest.raises(InputError, match=message):
        read(content, x, y)


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match=r"absent\.csv: It cannot be opened"):
        read_table(tmp_path / "absent.csv")


@pytest.mark.parametrize(
    ("unit", "limit"), [(b"1,2\n", MAX_ROWS), (b"1", MAX_BYTES), (b"PK\x03\x04", MAX_WORKBOOK_BYTES)]
)
def test_limits(read, unit, limit):
    with pytest.raises(InputError, match=f"limit of {limit:,}"):
        read(unit * (limit + 2))


def test_a_long_table_is_read_exactly(read):
    expected = np.random.default_rng(0).normal(size=(100_000, 2)).tolist()
    assert points(read("".join(f"{x},{y}\n" for x, y in expected))[0]) == expected


@pytest.mark.parametrize("names", [("α", "β"), ("m²", "price"), ("rate", "%")])
def test_short_and_symbolic_headers_in_plain_utf8_are_kept(tmp_path, names):
    (tmp_path / "table.csv").write_text(",".join(names) + "\n1,2\n2,−3.5\n", encoding="utf-8")
    data, notices = read_table(tmp_path / "table.csv")
    assert ((*data.x_names, data.y_name), data.y.tolist(), notices) == (names, [2, -3.5], [])
