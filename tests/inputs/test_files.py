"""Workbooks and Parquet files, their limits, and what a refresh reads."""

import io
import os
import sys
import zipfile
from datetime import datetime

import openpyxl
import pytest
import xlwt

from staffroom.demo.workbooks import write_sheets
from staffroom.inputs import limits
from staffroom.inputs.files import FileReader
from staffroom.inputs.settings import read_settings
from staffroom.inputs.templates import KINDS, templates
from staffroom.wording import LANGUAGES, Wording

SHEET = [["学号", "班级", "语文"], ["007", 1, 90.5], [1001, 1, "缺考"], [330102200801011234, 2, 80]]


def xlsx(change):
    book, content = openpyxl.Workbook(), io.BytesIO()
    change(book.active)
    book.save(content)
    return content.getvalue()


def xls(rows):
    book, content = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("a")
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            sheet.write(row + 2, column + 1, cell)
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize("name", ["2023秋期中.xls", "2023秋期中.XLSX", "2023秋期中.csv"])
def test_a_workbook_is_known_by_its_content_and_keeps_ids_and_row_numbers(folder, name):
    assert folder.rows(folder.read_one(xls(SHEET), name), "row, student_id, class_id, score") == [
        (4, "007", "1", "90.5"), (5, "1001", "1", "缺考"), (6, "3.30102200801011E+17", "2", "80"),
    ]  # fmt: skip


def test_merged_cells_and_dates(folder):
    def fill(sheet):
        for row in (["班级", "学号", "考试日期", "语文"], ["高一1班", 1, datetime(2023, 11, 6), 9], [None, 2, None, 8]):
            sheet.append(row)
        sheet.merge_cells("A2:A3")

    rows = folder.rows(folder.read_one(xlsx(fill), "2023秋期中.xlsx"), "class_id, exam_date[:10]")
    assert rows == [("高一1班", "2023-11-06"), ("高一1班", None)]


def test_each_sheet_is_its_own_table(folder):
    sheets = {"说明": [["学号", "班级"], ["必填", "选填"]], "期中": SHEET, "期末": SHEET, "图": [["甲"]], "空": []}
    (folder.data / "2023秋").mkdir()
    write_sheets(folder.data / "2023秋" / "高一.xlsx", sheets)
    folder.write("2023秋/~$高一.xlsx", b"\x06locked")
    assert [(file.file, file.folder, file.problem, dict(file.told).get("exam_name")) for file in folder.read()] == [
        ("2023秋/高一.xlsx [说明]", "default", "notes_sheet", None),
        ("2023秋/高一.xlsx [期中]", "default", None, "期中"),
        ("2023秋/高一.xlsx [期末]", "default", None, "期末"),
        ("2023秋/高一.xlsx [图]", "default", "notes_sheet", None),
    ]


def test_a_survey_may_be_a_sheet(folder):
    write_sheets(folder.data / "问卷.xlsx", {"a": [["x", "y", "z"]], "b": [["问卷"], ["学号", "挂科"], [1, "合计"]]})
    [file] = folder.read(survey={"file": "问卷.xlsx", "outcome": "挂科"})
    assert (file.file, file.column_headers) == ("问卷.xlsx", ["学号", "挂科"])
    assert folder.rows(file, "row, cells") == [(3, ["1", "合计"])]


@pytest.mark.parametrize(("columns", "n_rows"), [("'语文' as subject, n / 2 as score", 3), ("n as 语文, n as 数学", 6)])
def test_parquet(folder, columns, n_rows):
    folder.session.sql(f"select n as student_id, {columns} from range(3) as t(n)").to_parquet(
        str(folder.data / "2023秋期中.parquet")
    )
    [file] = folder.read()
    assert (file.rows_read, folder.rows(file, "row, student_id, term")[-1]) == (n_rows, (4, "2", "2023-2024-1"))


def test_the_same_marks_under_another_name_count_once(folder):
    text = "学号,语文,数学\n" + "".join(f"{n},{n},{n % 7}\n" for n in range(100))
    for name in ("2023秋月考.csv", "2023秋月考(2).csv"):
        folder.write(name, text)
    assert [(file.problem, file.details) for file in folder.read()] == [
        (None, []),
        ("same_marks", ["2023秋月考(2).csv"]),
    ]


@pytest.mark.parametrize(
    ("cell", "problem"),
    [("XFD1048576", "too_many_columns"), ("ZZ99999", "too_many_rows"), ("A1040000", "too_many_rows")],
)
def test_a_far_cell_is_refused_before_memory_is_set_aside(folder, cell, problem):
    def fill(sheet):
        sheet["A1"] = sheet[cell] = "x"

    assert folder.read_one(xlsx(fill), "a.xlsx").problem == problem


def test_a_far_cell_with_only_a_format_is_no_obstacle(folder):
    def fill(sheet):
        for row in SHEET:
            sheet.append(row)
        sheet["XFD1048576"].number_format = "0.0"

    assert folder.read_one(xlsx(fill), "2023秋期中.xlsx").rows_read == 3


@pytest.mark.parametrize(
    ("limit", "problem"),
    [("MAX_WORKBOOK_MEGABYTES", "file_too_large"), ("MAX_UNPACKED_MEGABYTES", "workbook_too_large")],
)
def test_a_workbook_past_a_size_limit_is_refused(folder, monkeypatch, limit, problem):
    monkeypatch.setattr(limits, limit, 1)
    content = io.BytesIO(xlsx(lambda sheet: None))
    method = zipfile.ZIP_DEFLATED if "UNPACKED" in limit else zipfile.ZIP_STORED
    with zipfile.ZipFile(content, "a", method) as package:
        package.writestr("xl/padding.xml", b" " * 1_000_001)
    assert folder.read_one(content.getvalue(), "a.xlsx").problem == problem


@pytest.mark.parametrize("whole", [xls(SHEET), xlsx(lambda sheet: sheet.append(SHEET[0]))], ids=["xls", "xlsx"])
@pytest.mark.parametrize("length", [4, 600, 3000])
def test_a_workbook_that_is_cut_short_is_refused(folder, whole, length):
    assert folder.read_one(whole[:length], "a.xlsx").problem == "damaged_file"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems take no such name")
def test_a_name_in_another_encoding_is_reported_in_its_own_school(folder):
    file = folder.read_one("学号,班级\n1,1", os.fsdecode("一中/".encode() + "名单.csv".encode("gbk")))
    assert (file.folder, file.problem, "?" in file.file) == ("一中", "bad_file_name", True)


@pytest.mark.parametrize("order", [1, -1])
def test_a_long_list_with_class_names_is_not_held_to_the_limits_of_a_sheet(folder, monkeypatch, order):
    monkeypatch.setattr(limits, "MAX_SHEET_ROWS", 1000)
    header = ["行政班", "教学班", "学期", "学号", "科目", "考试", "成绩"][::order]
    row = ["高一(1)班", "高一(2)班", "2023-2024-1", "2023001", "语文", "期中", "90"][::order]
    file = folder.read_one(",".join(header) + "\n" + (",".join(row) + "\n") * 100_000, "成绩.csv")
    assert (file.problem, file.kind, file.rows_read) == (None, "scores", 100_000)


def test_a_refresh_reads_only_what_changed_and_leaves_nothing_stale(folder, monkeypatch, tmp_path):
    read, seen = FileReader.read, []
    monkeypatch.setattr(FileReader, "read", lambda self: seen.append(self.path.name) or read(self))

    def refresh(**settings):
        seen.clear()
        return folder.read(**settings), sorted(seen), {path.name for path in folder.landing.glob("*/*")}

    for name in "bcd":
        folder.write(f"{name}.csv", f"学号,班级\n{name},1\n")
    refresh()
    folder.write("a.csv", "学号,班级\na,1\n")
    folder.write("c.csv", "学号,班级\nc,2\n")
    (folder.data / "d.csv").unlink()
    files, names, landed = refresh()
    assert names == ["a.csv", "c.csv"]
    assert refresh(jobs=["risk"])[1] == []
    assert refresh(columns={"any": {"grade": {"value": "高一"}}})[1] == ["a.csv", "b.csv", "c.csv"]
    folder.landing = tmp_path / "fresh"
    assert refresh() == (files, ["a.csv", "b.csv", "c.csv"], landed)


@pytest.mark.parametrize("language", LANGUAGES)
def test_templates_are_blank_and_once_filled_are_read_whole(folder, language):
    say = Wording(language)
    for name, content in templates(say).items():
        folder.write(name, content)
    assert {file.problem for file in folder.read()} == {"blank_template", "notes_sheet"}
    for kind in KINDS:
        book = openpyxl.load_workbook(path := folder.data / f"{say(f'input.{kind}')}.xlsx")
        book.active.append(["甲甲" if kind == "teaching" else 1] * book.active.max_column)
        book.save(path)
    tables = [file for file in folder.read() if not file.problem]
    assert sorted(file.kind for file in tables) == sorted(KINDS)
    assert {file.columns_skipped for file in tables} <= {"", "班主任"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_commented_setting_is_a_real_one(folder, language):
    lines = [line.removeprefix("# ") for line in Wording(language)("init.settings").splitlines()]
    folder.write("settings.toml", "\n".join(line for line in lines if " = " in line or line.startswith("[")))
    [entry] = read_settings(folder.data)
    assert entry.problem is None and "2023-11-06" in entry.content
