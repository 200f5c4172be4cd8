"""Separators, encodings, dates, other kinds of file and the size limits."""

import io
import subprocess
import sys
import zipfile
from datetime import date, datetime

import openpyxl
import pytest

from referee.exchange import limits
from tests.exchange.pads import (
    POINTS,
    as_csv,
    as_xlsx,
    assert_is_the_match,
    read,
    refusal,
    table,
    with_column,
)

TEXT = as_csv(table()).decode()
EVE = date(2025, 12, 24)


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def dated(*days):
    return [row for day in days for row in ([day], *table(), [])]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("separator", [",", ";", "\t", "|", ", ", " ", "   ", " | "])
def test_any_separator_and_line_end(separator, end):
    assert_is_the_match(read(TEXT.replace(",", separator).replace("\n", end)))


def test_a_line_may_name_the_separator():
    assert_is_the_match(read("sep=~\r\n" + TEXT.replace(",", "~")))


def test_commas_in_titles_and_decimals_do_not_hide_the_separator():
    rows = table([[f"{value},0" for value in row] for row in POINTS])
    assert_is_the_match(read(as_csv([["Rummy, rain, tea, cake"], *rows], ";")))


def test_a_markdown_table():
    header, *rows = (f"| {line.replace(',', ' | ')} |" for line in TEXT.splitlines())
    assert_is_the_match(read("\n".join(["```", header, "|---" * 5 + "|", *rows, "```"])))


def test_an_open_quotation_mark_does_not_swallow_rounds():
    assert "Row 4" in refusal(as_csv(with_column(table(), 5, "Notes", ["", "", '"oops']))).message


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_unicode_needs_no_guess(encoding):
    reading = read(TEXT.encode(encoding))
    assert_is_the_match(reading)
    assert len(reading.how) == 1


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", "Zoë José Søren O’Neil"),
        ("cp1252", "Núñez Åsa Renée Björn"),
        ("mac_roman", "Ann Bob Zoë José"),
        ("cp850", "Jürgen Bob Zoë José"),
        ("cp1250", "Łukasz Paweł Małgosia Ola"),
        ("cp1251", "Анна Борис Вера Глеб"),
        ("cp932", "さくら 太郎 花子 ケン"),
        ("cp949", "민준 서연 지우 하준"),
        ("gb18030", "王伟 李娜 张敏 刘洋"),
    ],
)
def test_an_older_encoding_is_guessed_and_said_to_be(encoding, names):
    reading = read(as_csv(table(names=names.split())).decode().encode(encoding))
    assert list(reading.matches[0].players) == names.split()
    assert any("does not name its encoding" in said for said in reading.how + reading.warnings)


@pytest.mark.parametrize(
    "spelling",
    [
        "2025-12-24",
        "2025/12/24",
        "24/12/2025",
        "12/24/2025",
        "24.12.25",
        "12-24-25",
        "24 Dec 2025",
        "24-Dec-25",
        "December 24th, 2025",
        "Wed 24th of December 2025",
        "24. Dezember 2025",
        "24 de diciembre de 2025",
        "24 décembre 2025",
        "2025-12-24T19:30:00",
        "12/24/2025 7:30 PM",
        "2025年12月24日",
        "Dec 24 '25",
        "24DEC2025",
        "20251224",
        "46015",
        "46015.8",
    ],
)
def test_any_date_spelling(spelling):
    for rows in (with_column(table(), 0, "Date", [spelling] * 7), [["Date", spelling], *table()]):
        reading = read(rows)
        assert_is_the_match(reading)
        assert reading.matches[0].played_on == EVE


def test_a_date_within_a_title_and_a_real_date_in_a_workbook():
    (match,) = read(dated("Rummy on 24 Dec 2025")).matches
    assert (match.played_on, match.title) == (EVE, "Rummy on 24 Dec 2025")
    (match,) = read(as_xlsx(dated(datetime(2025, 3, 4, 19, 30)))).matches
    assert (match.played_on, match.title) == (date(2025, 3, 4), "")


def test_the_day_of_an_export_is_not_the_day_of_the_match():
    assert read([["Exported on", "2026-01-31"], *table()]).matches[0].played_on is None


def test_a_day_that_could_be_the_month_is_a_question():
    error = refusal(dated("03/04/2025"))
    assert (error.code, error.details["choice"]) == ("ambiguous_sheet", "dates")
    assert error.details["question"] == "Is “03/04/2025”, in cell A1, 3 April 2025 or 4 March 2025?"
    assert "--dates dmy or --dates mdy" in error.message
    assert read(dated("03/04/2025"), dates="dmy").matches[0].played_on == date(2025, 4, 3)
    assert read(dated("03/04/2025"), dates="mdy").matches[0].played_on == date(2025, 3, 4)


def test_another_date_in_the_file_settles_the_order():
    reading = read(dated("03/04/2025", "12/24/2025"))
    assert reading.matches[0].played_on == date(2025, 3, 4)
    assert "Dates were read with the month first." in reading.how
    assert refusal(dated("03/04/2025", "12/24/2025", "24/12/2025")).code == "ambiguous_sheet"


def test_an_impossible_date_is_refused_and_part_of_a_date_is_a_warning():
    assert "A1 holds “31/02/2025”" in refusal(dated("31/02/2025")).message
    reading = read([["Date", "Summer 1998"], *table()])
    assert_is_the_match(reading, warnings=1)
    assert (reading.matches[0].played_on, reading.matches[0].title) == (
        date(1998, 1, 1),
        "Summer 1998",
    )


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"%PDF-1.7", "PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", ".xls"),
        (bytes(range(256)), "neither text nor"),
        (zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}), "OpenDocument"),
        (zipped({"scores.csv": TEXT}), "zip archive"),
        (as_xlsx(table())[:900], "damaged"),
        (zipped({"xl/workbook.xml": "<"}), "damaged"),
        (b"Round,Ann,Bob\n", "No scores"),
        (b"Dear Gran,\nthank you.", "No scores"),
        (b"1,0,35\n2,15,0\n", "names"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_get_a_plain_refusal(data, cause):
    assert cause in refusal(data).message


def test_each_size_limit_is_named():
    assert "20 MB" in refusal(b"0" * (limits.MOST_BYTES + 1)).message
    assert "500 columns" in refusal("1," * 501).message
    assert "200,000 rows" in refusal("1\n" * 200_001).message
    assert "2,500,000 cells" in refusal(("," * 2500 + "\n") * 1001).message
    swollen = zipped({"xl/workbook.xml": b" " * (limits.MOST_UNZIPPED_BYTES + 1)})
    assert "100 MB once unzipped" in refusal(swollen).message
    crowded = zipped({"xl/workbook.xml": "", "xl/worksheets/sheet1.xml": "<c/>" * 2_500_001})
    assert "2,500,000 cells" in refusal(crowded).message


def test_a_formatted_cell_far_away_does_no_harm_and_a_filled_one_is_refused():
    book = openpyxl.load_workbook(io.BytesIO(as_xlsx(table())))
    book.active["XFD5000"].number_format = "0.0"
    book.save(file := io.BytesIO())
    assert_is_the_match(read(file.getvalue()))
    book.active["XFD5000"] = 1
    book.save(file := io.BytesIO())
    assert "500 columns" in refusal(file.getvalue()).message


def test_openpyxl_is_loaded_only_for_a_workbook():
    code = "import referee.services.importing, sys; print('openpyxl' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
