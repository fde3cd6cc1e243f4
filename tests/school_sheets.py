"""A simulated school as the sheets that different schools keep."""

import numpy as np
import pandas as pd

from helpers import FIRST_TERM, LAST_TERM
from staffroom.demo.workbooks import write_sheets, write_workbooks

SETTINGS = 'exam_order = ["期中", "第二次月考"]\n'
SUBJECTS = ["语文", "数学", "英语", "物理"]


def write_school_sheets(tables, data):
    write_workbooks(tables, data / "sheets")
    marks, grid = wide(tables)
    for write in (by_name, by_seat, by_code, twice, in_groups, with_faults, of_exams):
        folder = data / f"sheets {write.__name__.replace('_', ' ')}"
        folder.mkdir()
        write(marks.copy(), grid.copy(), folder)


def wide(tables):
    teaching = tables["teaching"].assign(班级=lambda rows: rows["class_name"].str[-3:-1].astype(int))
    keys = ["term", "grade", "班级"]
    grid = teaching.assign(name="师" + teaching["teacher_id"]).pivot(index=keys, columns="subject", values="name")
    scores = tables["scores"].merge(tables["enrolment"]).merge(teaching[[*keys, "class_id"]].drop_duplicates())
    marks = scores.pivot(index=[*keys, "exam", "student_id"], columns="subject", values="score").reset_index()
    return marks.assign(姓名="生" + marks["student_id"]), grid.reset_index()


def save(table, file, **options):
    table.to_csv(file, index=False, **options)


def by_name(marks, grid, folder):
    """考号 changes with each exam, each grade has a file, and the timetable knows classes by their year of entry."""
    marks["考号"] = np.random.default_rng(0).permutation(len(marks)) % 300
    for (term, grade, exam), rows in marks.groupby(["term", "grade", "exam"]):
        save(rows[["考号", "姓名", "班级", *SUBJECTS]], folder / f"{term}{grade}{exam}.csv", encoding="gbk")
    entry = grid["term"].str[:4].astype(int) - grid["grade"].map({"高一": 0, "高二": 1, "高三": 2})
    save(
        grid.assign(班级=entry.astype(str) + "级" + grid["班级"].astype(str) + "班").drop(columns="grade"),
        folder / "a.csv",
    )


def by_seat(marks, grid, folder):
    """Each class numbers its pupils from 1. The timetable is by school year."""
    save(marks.assign(student_id=marks.groupby(["term", "grade", "班级", "exam"]).cumcount() + 1), folder / "marks.csv")
    for term, rows in grid[grid["term"].str.endswith("1")].groupby("term"):
        save(rows.drop(columns="term"), folder / f"{term[:9]}学年任课表.csv")


def by_code(marks, grid, folder):
    """The timetable's 高三5班(理) is 305 in the first year. In the second it is 2205, but 高三5班 in the finals."""
    year = marks["grade"].map({"高一": 1, "高二": 2, "高三": 3})
    entry = marks["term"].str[2:4].astype(int) + 1 - year
    code = (entry.where(marks["term"] == LAST_TERM, year) * 100 + marks["班级"]).astype(str)
    is_named = (marks["exam"] == "期末") & (marks["term"] == LAST_TERM)
    name = marks["grade"] + marks["班级"].astype(str) + "班"
    save(marks.assign(班级=code.mask(is_named, name)).drop(columns="grade"), folder / "marks.csv")
    save(grid.assign(班级=grid["grade"] + grid["班级"].astype(str) + "班(理)"), folder / "teaching.csv")


def twice(marks, grid, folder):
    """The last exam is there by class and name, again as converted marks, and again by 学籍号."""
    is_last = (marks["term"] == LAST_TERM) & (marks["exam"] == "期末")
    save(marks[~is_last], folder / "marks.csv")
    last = marks[is_last].drop(columns=["student_id", "term", "exam"])
    sheets = {
        f"{grade}（{number}）班": [["姓名", *SUBJECTS], *rows[["姓名", *SUBJECTS]].to_numpy().tolist()]
        for (grade, number), rows in last.groupby(["grade", "班级"])
    }
    write_sheets(folder / "2024秋期末.xlsx", sheets)
    save(last.assign(物理=last["物理"] // 10), folder / "2024秋期末赋分.csv")
    save(last.assign(学籍号="G" + marks["student_id"]), folder / "2024年秋季学期期末考试 - 副本.csv")
    save(grid, folder / "teaching.csv")


def in_groups(marks, grid, folder):
    """Physics is taught in groups, whose numbers are those of other home classes."""
    save(marks.assign(物理教学班=7 - marks["班级"]), folder / "marks.csv")
    groups = grid[["term", "grade", "物理"]].assign(班级="物理" + (7 - grid["班级"]).astype(str) + "班")
    save(pd.concat([grid.assign(物理="-"), groups]), folder / "teaching.csv")


def with_faults(marks, grid, folder):
    marks, grid = (
        rows.query(f"term == '{LAST_TERM}' and grade == '高一'").reset_index(drop=True) for rows in (marks, grid)
    )
    pupils = marks["student_id"].unique()
    names = {pupils[0]: "重名一", pupils[20]: "重名一", pupils[30]: "重名二", pupils[31]: "重名二"}
    marks = (
        marks.assign(姓名=marks["student_id"].map(names).fillna(marks["姓名"]))
        .drop(columns="student_id")
        .astype(object)
    )
    marks.loc[5:7, "数学"] = ["0，不计排名", "未扫", "/"]
    save(marks, folder / "marks.csv")
    save(marks[:1].assign(语文=1).drop(columns=SUBJECTS[1:]), folder / "marks again.csv")
    grid.loc[0, SUBJECTS] = ["甲甲、乙乙", "王伟", "李娜", "李娜"]
    grid.loc[1:4, "语文"] = ["丙丙", "丙丙(2)", "丁丁(1)", "丁丁(2)"]
    save(grid.drop(columns="term"), folder / "2024-2025学年任课表.csv")
    save(pd.DataFrame({"工号": [1, 2], "姓名": "王伟", "学科": "数学"}), folder / "teachers.csv")


def of_exams(marks, grid, folder):
    rows = marks.query(f"term == '{FIRST_TERM}' and grade == '高一' and exam == '期中'")
    names = ["入学考试", "第一次月考", "期中", "第二次月考", "联考", "期末"]
    save(pd.concat([rows.assign(exam=name) for name in names]), folder / "marks.csv")
