"""Who may fail the next exam: counts for the school's report, and names for each class's own list."""

from statistics import fmean

from staffroom.cli.cells import percent
from staffroom.report.blocks import Block, Part, Picture, sentences
from staffroom.report.folder import Files, distinct_stems
from staffroom.report.marts import GRADE_ORDER, column, grouped
from staffroom.report.risk.pictures import risk_by_grade
from staffroom.report.risk.study import FEWEST_SHOWN, Study
from staffroom.report.risk.watch_list import watch_list
from staffroom.report.tables import COUNT, PERCENT, TEXT, Table
from staffroom.warehouse.sql import Row

_BY_GRADE = f"""(
    select
        school_id, grade, subject, count(*) as n_students, avg(probability) as mean_risk,
        count(*) filter (flagged) as n_flagged, count(*) filter (is_slipping) as n_slipping
    from risk_scores group by all having count(*) >= {FEWEST_SHOWN}
)"""


def risk_part(study: Study) -> Part | None:
    say, marts = study.say, study.marts
    if not study.exists:
        refusals = marts.rows("(from data_issues where kind like 'risk%')", severity="warning", school_id=study.school)
        return Part(say("report.risk"), refusals[0][say.column("message")], []) if refusals else None
    risks = _risks(study)
    flagged, slipping = ({row["student_id"] for row in risks if row[flag]} for flag in ("flagged", "is_slipping"))
    n_pupils = len({row["student_id"] for row in risks})
    cells = [
        {**row, "grade": row["grade"] or say("report_label.unknown")}
        for row in marts.rows(_BY_GRADE, f"{GRADE_ORDER}, subject", school_id=study.school)
    ]
    counts = dict.fromkeys(("n_students", "n_flagged", "n_slipping"), COUNT)
    blocks: list[Block] = [Picture.of("risk_by_grade", risk_by_grade(cells), say)] if cells else []
    blocks.append(Table.of("risk_by_grade", cells, say, 0, grade=TEXT, subject=TEXT, **counts, mean_risk=PERCENT))
    answer = [*_expected(risks, study), say("report.at_risk", flagged=len(flagged), n=n_pupils, slipping=len(slipping))]
    limits = [say("report_limit.prompt"), *study.bias, say("report_limit.paper_unknown"), say("report_limit.not_used")]
    if 2 * len(flagged) > n_pupils:
        limits.insert(1, say("report_limit.most_flagged"))
    if marts.rows("data_issues", kind="full_mark_inferred", school_id=study.school):
        limits.append(say("risk.inferred"))
    lead = sentences([*(answer if risks else [say("report.nobody_next")]), *study.warning], say)
    return Part(say("report.risk"), lead, [*blocks, *study.evidence()], limits)


def _expected(risks: list[Row], study: Study) -> list[str]:
    subjects = grouped(risks, "subject")
    means = {name: fmean(column(rows, "probability")) for name, rows in subjects.items() if len(rows) >= FEWEST_SHOWN}
    if not means:
        return []
    subject, share = max(means, key=means.__getitem__), percent(fmean(column(risks, "probability")))
    return [study.say("report.expected", share=share, subject=subject, highest=percent(means[subject]))]


def class_lists(study: Study) -> Files:
    """One workbook for each class, also where nobody is flagged, so that no form teacher waits for one."""
    if not study.exists:
        return {}
    say, classes = study.say, list(grouped(_risks(study), "class_id").values())
    names = [rows[0]["class_name"] or say("report_label.no_class") for rows in classes]
    return {
        f"{say('report_file.watch_lists')}/{stem}.xlsx": watch_list(name, _tables(rows, study), study)
        for name, stem, rows in zip(names, distinct_stems(names), classes, strict=True)
    }


def _risks(study: Study) -> list[Row]:
    return study.marts.rows("risk_scores", "class_id, probability desc, student_id, subject", school_id=study.school)


def _tables(risks: list[Row], study: Study) -> list[Table]:
    say = study.say
    flagged = [{**row, "reasons": row[say.column("reasons")]} for row in risks if row["flagged"]]
    pupils = [
        {
            **rows[0],
            "at_risk_in": say.join([f"{row['subject']} {percent(min(row['probability'], 0.999))}" for row in rows]),
            "slipping_in": say.join([row["subject"] for row in rows if row["is_slipping"]]),
            "first_reasons": rows[0]["reasons"],
        }
        for rows in sorted(grouped(flagged, "student_id").values(), key=lambda own: -sum(r["probability"] for r in own))
    ]
    who = {"student_name": TEXT, "student_id": TEXT}
    figures = {"probability": PERCENT, "is_slipping": TEXT, "last_share": PERCENT}
    return [
        Table.of("watched_pupils", pupils, say, None, **who, at_risk_in=TEXT, slipping_in=TEXT, first_reasons=TEXT),
        Table.under(
            "heading.", "watched_papers", flagged, say, None, {**who, "subject": TEXT, **figures, "reasons": TEXT}
        ),
    ]
