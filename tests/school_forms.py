"""A simulated school's long files, rewritten in other forms or with faults."""

import numpy as np
import pandas as pd

from helpers import LAST_TERM


def as_export(tables):
    scores = tables["scores"].assign(
        exam_type=lambda rows: rows["exam"].map({"期中": "2", "期末": "3"}),
        exam_numname=lambda rows: "\t" + rows["term"],
        exam_date=lambda rows: pd.to_datetime(rows["exam_date"]).dt.strftime("%Y/%m/%d 00:00:00"),
    )
    scores = pd.concat([scores, scores[:50].assign(exam="289", exam_type="5"), scores[:20].assign(score=-2)])
    shared = {"class_id": "cla_id", "class_name": "cla_Name", "grade": "gra_Name"}
    names = {
        "scores": {"student_id": "mes_StudentID", "term": "exam_term", "exam": "exam_number", "score": "mes_Score",
                   "subject": "mes_sub_name", "exam_date": "exam_sdate"},
        "students": {"student_id": "bf_StudentID", "sex": "bf_sex", "boarder": "bf_zhusu", **shared},
        "teaching": {"subject": "sub_Name", "teacher_id": "bas_id", "teacher_name": "bas_Name", **shared},
    }  # fmt: skip
    students = tables["students"].assign(boarder=lambda rows: rows["boarder"].map({"是": "1.0", "否": ""}))
    changed = {**tables, "scores": scores, "students": students}
    return {f"{at}_file": table.rename(columns=names.get(kind, {})) for at, (kind, table) in enumerate(changed.items())}


def as_typed(tables):
    scores = tables["scores"].assign(
        term=lambda rows: rows["term"].str.replace("-1$", "学年第一学期", regex=True),
        student_id=lambda rows: rows["student_id"] + ".0",
        subject=lambda rows: rows["subject"].replace({"数学": " MATHS "}),
    )
    files = {**tables, "scores": scores[::2], "more scores": scores[1::2], "scores again": scores[:100]}
    return {
        name: (
            "某中学\r\n\r\n" + table.rename(columns=str.upper).to_csv(sep=";", decimal=",", index=False) + "\n;;\n"
        ).encode("gbk")
        for name, table in files.items()
    }


def renumbered(tables):
    def reverse(ids):
        return ids.str[::-1]

    return {
        kind: table.sample(frac=1, random_state=0).assign(
            **{column: lambda rows, column=column: reverse(rows[column]) for column in table if column.endswith("_id")}
        )
        for kind, table in tables.items()
    }


def with_names_as_ids(tables):
    """Only the timetable has class ids. The other files spell the names in their own way."""
    names = (
        tables["teaching"]
        .set_index("class_id")["class_name"]
        .str.replace(r"\(0?(\d+)\)", r"\1班", regex=True)
        .to_dict()
    )
    lists = {
        kind: tables[kind].assign(class_id=tables[kind]["class_id"].map(names)) for kind in ("students", "enrolment")
    }
    return {**tables, **lists, "students": lists["students"].drop(columns="class_name")}


def with_grades_only_in(tables, spell):
    def respell(table):
        if "class_id" not in table:
            return table
        ids = [spell(int(code[2]), int(code[3:])) for code in table["class_id"]]
        return table.drop(columns=["class_name", "grade"], errors="ignore").assign(class_id=ids)

    return {kind: respell(table) for kind, table in tables.items()}


def with_loose_exams(tables):
    """Both exams go by one name, whose case varies, and a full mark is typed only here and there."""
    scores = tables["scores"]
    exam = np.where(scores["student_id"].str[-1] < "3", "Monthly test", "MONTHLY TEST")
    return {**tables, "scores": scores.assign(exam=exam, full_mark=np.where(scores.index % 100 == 0, 150, np.nan))}


def with_stray_terms(tables):
    strays = {
        "scores": tables["scores"][-1:].assign(term="2042-2043-1"),
        "teaching": tables["teaching"][-1:].assign(term="2025-2026-1"),
    }
    return {**tables, **{kind: pd.concat([tables[kind], rows]) for kind, rows in strays.items()}}


def with_bad_rows(tables):
    scores = tables["scores"].astype({"score": object})
    first = scores.iloc[[0]].assign(exam="月考")
    bad = [
        first.assign(score=-1), first.assign(score="缺考"), first.assign(score=-3), first.assign(score=""),
        first.assign(score="8o"), first.assign(score="inf"), first.assign(term="秋"), first.assign(subject=""),
        first.assign(subject="总分"), first.assign(exam="平时"), first.assign(student_id=""),
        first.assign(student_id="3.3E+17"), first.assign(student_id="stranger"), first.assign(exam="联考"),
        first.assign(score=10), first.assign(score=20), first.assign(exam="月\x1f\x1e考"),
    ]  # fmt: skip
    scores.loc[4, "score"] = 9000
    students = tables["students"]
    class_ids = students.set_index("student_id")["class_id"]
    in_one_class = scores["student_id"].map(class_ids).eq(class_ids.iloc[0]) & (scores["term"] == LAST_TERM)
    scores.loc[in_one_class & (scores["subject"] == "物理") & (scores["exam"] == "期末"), "score"] = 0
    return {**tables, "scores": pd.concat([scores, *bad])}


def with_names_in_wrong_columns(tables):
    scores, students = tables["scores"].astype({"score": object}), tables["students"]
    first = scores.iloc[[0]].assign(exam="月考")
    shifted = [first.assign(**{column: "欧阳娜娜"}) for column in ("score", "term", "student_id")]
    events = pd.DataFrame({"student_id": students["student_id"][:40], "time": "2024-10-08", "amount": "5"})
    events.loc[0, "time"] = events.loc[1, "amount"] = "欧阳娜娜"
    return {
        **tables,
        "scores": pd.concat([scores, *shifted]),
        "students": students.assign(sex=["欧阳娜娜", *students["sex"][1:]]),
        "spending": events,
        "in English": pd.concat([scores[:40], first.assign(exam="Quiz", score="Ouyang Nana")]),
    }


def with_events(tables):
    pupil, other = tables["students"]["student_id"][:2]
    card = f"DealTime,MonDeal,bf_StudentID\n2024/9/2 06:32:51,-4.5,{pupil}\n2024/9/2 06:32:51,-4.5,{pupil}\n"
    return {
        **tables,
        "card": (card + f'2024/9/3 12:00:00,"(¥1,200.00)",{pupil}\n2024/9/4,100,{pupil}\n2024/9/4,-3,gone\n').encode(),
        "card again": card.encode(),
        "gate": (
            "bf_studentID,DataDateTime,controler_name,control_task_order_id\n"
            f"{pupil},2024/9/2 07:00:00,校徽_早退,200100\n{pupil},2024/9/3 07:00:00,x,9900400\n{other},2024/9/3,x,7\n"
        ).encode(),
        "types": "controler_name,control_task_order_id,control_task_name\n迟到[手机],7,默认信息\n".encode(),
    }


def with_own_z(tables):
    scores = tables["scores"].assign(z_score=0.25)
    return {**tables, "scores": scores.assign(score=scores["score"].mask(scores["subject"] == "语文"))}


def on_two_papers(tables):
    scores = tables["scores"]
    is_b = scores["student_id"].str[-1].isin(list("02468"))
    return {**tables, "scores": scores.assign(paper=np.where(is_b, "B", "A"), score=scores["score"] / (1 + is_b))}
