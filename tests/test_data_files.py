"""Data files as forms, spreadsheets and R save them."""

import zipfile

import openpyxl
import pytest
from support import table

from bayesanim import ScenarioError

FLIPS = "model: beta-binomial\ndata: {file: data.csv, success: heads}"
BITS = "model: beta-binomial\ndata: {file: data.csv}"
NUMBERS = "model: normal-normal\nsigma: 1\nprior: {mean: 0, sd: 1}\ndata: {file: data.csv}"
COUNTS = "model: gamma-poisson\nprior: {shape: 1, rate: 1}\ndata: {file: data.csv}"
TABLE = "model: table\ntruth: [0.5, 0.3]\ndata: {file: data.csv}"
FORM = "Timestamp,Your flip\r\n2026/10/05 9:01:10 AM,Heads\r\n2026/10/05 9:01:12 AM,tails \r\n2026/10/05 9:01:15 AM,HEADS\r\n,\r\n2026/10/05 9:01:31 AM,heads\r\n\r\n"


def with_column(scenario, column):
    return scenario.replace("data.csv", f"data.csv, column: {column}")


@pytest.mark.parametrize(
    ("scenario", "content", "expected"),
    [
        (FLIPS, FORM, (4, 3)),
        (with_column(FLIPS, "your flip"), FORM, (4, 3)),
        (with_column(FLIPS, 2), FORM, (4, 3)),
        (FLIPS, FORM.replace(",", "\t").encode("utf-16"), (4, 3)),
        (FLIPS, "sep=;\n" + FORM.replace(",", ";"), (4, 3)),
        (FLIPS, "Coin flips of group 2\n\n" + FORM.replace(",", "|"), (4, 3)),
        (FLIPS, "Our flips, in the order made\nflip\nheads\ntails", (2, 1)),
        (FLIPS, "\ufefftails\rheads\rheads\r", (3, 2)),
        (FLIPS, "flip\ntails\ntails\n", (2, 0)),
        (FLIPS.replace("heads", "líc"), "Házení\nrub\nlíc\nLÍC\nrub\n".encode("cp1250"), (4, 2)),
        (BITS, "1\n0\n1\n1\n1\n", (5, 4)),
        (BITS, '"","x"\n"1",TRUE\n"2",FALSE\n"3",TRUE\n', (3, 2)),
        (BITS, "id,answer\n1,yes\n2,no\n3,no\n4,no\n", (4, 1)),
        (BITS, "y\n1\n0\n1\n", (3, 2)),
        (BITS, "x,y\n2.3,1\n4.5,0\n3.1,1\n", (3, 2)),
        (BITS, "y\nn\ny\n", (3, 2)),
        (FLIPS.replace("heads", "water"), "f\nland\nwater\nN/A\nland\n", (3, 1)),
        (NUMBERS, ",h\n0,171\n1,168\n", (2, 339)),
        (NUMBERS, "h\n171,5\n168,25\nNA\n", (2, 339.75)),
        (BITS, "group,N,Successes\nA,10,3\nB,5,5\n", (15, 8)),
        (NUMBERS, '"","x"\n"1",1.5\n"2",-2.25\n"3",1e+01\n', (3, 9.25)),
        (NUMBERS, '"x"\n"1" 1.5\n"2" 2.5\n"3" 3\n', (3, 7)),
        (NUMBERS, "délka\n1,5\n2\n2,25\n", (3, 5.75)),
        (NUMBERS, "name;length\nA;1,500\nB;2,250\n", (2, 3.75)),
        (NUMBERS, 'name,length\nA,"1,5"\nB,"2,25"\n', (2, 3.75)),
        (COUNTS, "n,sum\n10,4\n5,9\n", (15, 13)),
        (TABLE, "Házení míčkem, skupina 2;\r\n;\r\nX;Y\r\n0,10;0,20\r\n0,75;0,40\r\n0,30;0,90\r\n0,45;0,15\r\n".encode("cp1250"), (4, 3, 2)),
        (TABLE, "y,x\n0.9,0.1\n", (1, 1, 0)),
        (TABLE, "0.1,0.9\n0.2,0.1\n", (2, 2, 1)),
        (TABLE, "throw,outcome\n1,LF\n2,right back\n3,lb\n", (3, 2, 1)),
    ],
)  # fmt: skip
def test_files_are_read(write, load, scenario, content, expected):
    write(content, "data.csv")
    record = load(scenario).top.experiment.record
    assert (record.total, *record.sums[-1]) == expected


@pytest.mark.parametrize(
    ("scenario", "content", "cause"),
    [
        (FLIPS.replace("heads", "H"), "flip\nH\nT\nH\nedge\nT\n", "row 5 of data.csv: `edge` is a third outcome"),
        (FLIPS, "flip\nhaeds\nheads\ntails\n", "row 2 .* `haeds`"),
        (FLIPS, "flip\nheads\nheads\nedge\n", "row 4 .* `edge`"),
        (FLIPS, "first,second\nheads,tails\ntails,tails\n", "set `column`"),
        (FLIPS.replace("heads", "dark"), "pale\ndark\ndark\n", "header or a failure"),
        (with_column(FLIPS, "flop"), FORM, "no column `flop`.*`Your flip`"),
        (BITS, "flip\nH\nT\nH\n", "add `success`"),
        (BITS, "1\n0\n2\n", "row 3"),
        (BITS, "n,successes\n3,4\n", "row 2"),
        (BITS, "n;successes\n1.000;1\n", "row 2 .* thousands"),
        (NUMBERS, "name;g\nA;1.250\nB;980,5\n", "row 2 .* thousands"),
        (FLIPS.replace("heads", "H"), "flip\nH\nH\n?\nH\n", "row 4"),
        (FLIPS, "Which side came up\nedge\nheads\ntails\n", "row 2"),
        (NUMBERS, "name,h\nA,1\nB,3\nTotal,4\nSource: me,\n", "row 4"),
        (BITS, "g,n,successes\nA,10,3\nB,10,4\n,20,7\n", "row 4 .* total"),
        (BITS, "answer,n\nyes,31\nno,12\n", "tally"),
        (COUNTS, "team,2024\nA,1\nB,3\n", "year"),
        (BITS, "flip\n", "no observations"),
        (BITS, "", "empty"),
        (BITS, b"\x00\x01\x02\xff" * 50, "neither text nor xlsx"),
        (BITS, 'flip\n"1\n0\n1\n', "quotation"),
        (NUMBERS, "id,length\n1,2.5\n2,3.5\n", "set `column`"),
        (NUMBERS, "1,5\n2,5\n", "set `column`"),
        (NUMBERS, "length\n1,500\n2,250\n", "thousands or a decimal"),
        (NUMBERS, "length\n1.5\n2.5 cm\n", "row 3"),
        (NUMBERS, "2.5 cm\n1.5\n2\n", "row 1"),
        (with_column(NUMBERS, "length"), "name,length\nA,1,5\nB,2\n", "row 2 .* more cells"),
        (COUNTS, "corps,deaths\nA,1\nB,2\nTotal,3\n", "row 4 .* `Total`"),
        (COUNTS, "deaths\n1\n-1\n", "row 3 .* negative"),
        (TABLE, "x,y\n0.5,\n0.1,0.1\n", "row 2"),
        (TABLE, "x,y\n50,20\n", "off the table"),
    ],
)
def test_doubt_is_reported(write, load, scenario, content, cause):
    write(content, "data.csv")
    with pytest.raises(ScenarioError, match=cause):
        load(scenario)


def test_an_empty_answer_is_counted_aloud(write, cli):
    write("name,flip\nA,\nB,heads\n,\nC,NA\nD,tails\n", "data.csv")
    status, said = cli("summary", write(FLIPS))
    assert status == 0
    assert "skipped 2 empty answers, in rows 2, 5" in said and "n = 2, successes = 1" in said


def test_a_workbook(tmp_path, load):
    book = openpyxl.Workbook()
    for row in (
        ["Class of Monday"],
        [],
        ["Name", "Heads?"],
        ["A", True],
        ["B", 0],
        ["C", None],
        ["D", "Yes"],
        [None, "=B4"],
    ):
        book.active.append(row)
    book.create_sheet("Empty")
    book.save(tmp_path / "data.xlsx")
    scenario = load(BITS.replace("csv", "xlsx"))
    assert (table(scenario)[-1]["n"], table(scenario)[-1]["successes"]) == (3, 2)
    assert "rows 6, 8" in scenario.notes[-1]


def test_the_limit_counts_unpacked_bytes(tmp_path, load):
    with zipfile.ZipFile(tmp_path / "data.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for part in range(201):
            archive.writestr(f"xl/part{part}.xml", bytes(10**6))
    with (tmp_path / "data.csv").open("wb") as sparse:
        sparse.truncate(200_000_001)
    for scenario in (BITS, BITS.replace("csv", "xlsx")):
        with pytest.raises(ScenarioError, match="200 MB"):
            load(scenario)
