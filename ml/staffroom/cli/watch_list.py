"""What `staffroom risk` says."""

from dataclasses import dataclass

from staffroom.cli.cells import percent, person, school_prefix
from staffroom.cli.lookup import find_class, find_school, subject_names
from staffroom.cli.output import Answer, Column
from staffroom.warehouse.reader import Warehouse
from staffroom.warehouse.sql import Row, literal
from staffroom.wording import UserError, Wording

_HIGHEST, _SLIPPING = 15, 5
_FEW_SCHOOLS = 8
_CLASSES = "(select distinct school_id, class_id, class_name, grade, campus from risk_scores)"
_ORDER = "probability desc, student_id"


@dataclass(frozen=True)
class WatchList:
    school: str | None = None
    class_name: str | None = None
    subject: str | None = None
    survey: bool = False
    slipping: bool = False
    top: int | None = None


def risk_answer(warehouse: Warehouse, asked: WatchList, say: Wording) -> Answer:
    has_only_survey = not warehouse.rows("(from schools limit 1)") and warehouse.rows(
        "(from build_info where (settings ->> 'survey') is not null)"
    )
    return (_survey_answer if asked.survey or has_only_survey else _school_answer)(warehouse, asked, say)


def track_record(warehouse: Warehouse, dataset: str, school: str | None, say: Wording) -> list[str]:
    """How the flags did on rows that the model had not seen."""
    rows = warehouse.rows("model_metrics", dataset=dataset, school_id=school)
    own, rival = (
        {row["metric"]: row for row in rows if row["model"] == one} for one in ("additive", "failed_last_time")
    )

    def figures(metrics: dict[str, Row]) -> dict[str, object]:
        shares = {name: percent(metrics[name]["value"]) if name in metrics else "—" for name in _SHARES}
        return {**shares, "auc": metrics["auc"]["value"]}

    by_folds = dataset == "survey" or warehouse.rows("data_issues", kind="risk_no_later_exam", school_id=school)
    test = say("risk.on_other_pupils" if by_folds else "risk.on_later_exams", n=own["auc"]["n"])
    lines = [say("risk.record", test=test, **figures(own))]
    lines += [say("risk.no_better")] if own["auc"]["low"] <= 0.5 else []
    if rival:
        as_long = percent(own["sensitivity_at_length_of_failed_last_time"]["value"])
        lines.append(say("risk.rival", as_long=as_long, **figures(rival)))
    return lines


_SHARES = ("threshold", "sensitivity", "precision")


def _school_answer(warehouse: Warehouse, asked: WatchList, say: Wording) -> Answer:
    scope, title = _scope(warehouse, asked, say)
    school = scope["school_id"]
    chosen = f"risk_scores where {' and '.join(f'{name} = {literal(value)}' for name, value in scope.items())}"
    [counts] = warehouse.rows(f"""(
        select count(*) as n, count(*) filter (flagged) as flagged, count(*) filter (is_slipping) as slipping,
            count(distinct student_id) filter (flagged) as pupils
        from {chosen})""")

    def highest(condition: str, n: int) -> list[Row]:
        return warehouse.rows(f"(from {chosen} and {condition})", f"{_ORDER}, subject limit {n}")

    if asked.top or asked.slipping:
        rows = highest("is_slipping" if asked.slipping else "true", asked.top or _HIGHEST + _SLIPPING)
    else:  # those who always fail would fill the list, and their teachers know them
        rows = highest("flagged", _HIGHEST)
        rows += [row for row in highest("is_slipping", _HIGHEST + _SLIPPING) if row not in rows][:_SLIPPING]
    marks = {
        "inferred": warehouse.rows("data_issues", kind="full_mark_inferred", school_id=school),
        "unknown": any(row["usual_share"] is None for row in rows),
    }
    shared = [name for name, key in (("class_name", "class_id"), ("subject", "subject")) if key not in scope]
    return Answer(
        name=f"risk-{title}",
        rows=rows,
        fields=warehouse.columns("risk_scores"),
        columns=[
            Column(say("column.student"), lambda row: person(row, "student")),
            *(Column(say(f"heading.{name}"), lambda row, name=name: row[name] or "—") for name in shared),  # type: ignore[misc]
            _risk_column(say),
            Column(say("column.last_share"), _last_share, is_number=True),
            _reasons_column(say),
        ],
        sheet_fields=[
            "class_name", "student_id", "student_name", "subject", "probability", "flagged", "is_slipping",
            "last_share", say.column("reasons"),
        ],
        lead=[
            " · ".join(filter(None, [f"{school_prefix(scope)}{say('risk.title')}", title])),
            say("risk.count", shown=len(rows), **counts),
            *track_record(warehouse, "school", school, say),
        ],
        notes=[*(say(f"risk.{note}") for note, applies in marks.items() if applies), say("risk.advice")],
    )  # fmt: skip


def _scope(warehouse: Warehouse, asked: WatchList, say: Wording) -> tuple[Row, str]:
    """The values that the listed rows share, and their names."""
    school = find_school(warehouse, asked.school)
    fitted = "(select distinct school_id from risk_thresholds where dataset = 'school')"
    schools = [row["school_id"] for row in warehouse.rows(fitted, school_id=school)]
    # Among a few schools a class may tell which is meant. Among many it seldom does, and the search is slow.
    if len(schools) > (1 if asked.class_name is None else _FEW_SCHOOLS):
        raise UserError("risk.which_school", near=schools[:_FEW_SCHOOLS])
    classes = warehouse.rows(_CLASSES, school_id=school)
    if not classes:
        raise _refusal(warehouse, "school", school, say)
    scope, names = {"school_id": classes[0]["school_id"]}, []
    if asked.class_name is not None:
        found = find_class(asked.class_name, [row for row in classes if row["class_id"] is not None])
        scope, names = {name: found[name] for name in ("school_id", "class_id")}, [found["class_name"]]
    if asked.subject is not None:
        pairs = warehouse.rows("(select distinct school_id, class_id, subject from risk_scores)", **scope)
        subjects = {row["subject"] for row in pairs}
        if not (found_subjects := subjects & subject_names(warehouse, asked.subject, scope["school_id"])):
            owner = names[0] if names else scope["school_id"]
            raise UserError("query.unknown_subject", name=asked.subject, owner=owner, near=sorted(subjects))
        scope["subject"] = min(found_subjects)
        names.append(scope["subject"])
    return scope, " ".join(names)


def _survey_answer(warehouse: Warehouse, asked: WatchList, say: Wording) -> Answer:
    if asked.class_name or asked.subject or asked.slipping:
        raise UserError("risk.survey_has_no_classes")
    bases = warehouse.rows(
        "(select basis, count(*) as n, count(*) filter (flagged) as flagged from survey_risk_scores group by all)"
    )
    if not bases:
        raise _refusal(warehouse, "survey", None, say)
    counts = bases[0]  # forecasts, where there are any: the others' outcome is already known
    table = "survey_risk_scores" if asked.top else "(from survey_risk_scores where flagged)"
    rows = warehouse.rows(table, f"{_ORDER}, file_row limit {asked.top or _HIGHEST + _SLIPPING}", basis=counts["basis"])
    count = "risk.forecast_count" if counts["basis"] == "forecast" else "risk.known_count"
    return Answer(
        name="risk-survey",
        rows=rows,
        fields=warehouse.columns("survey_risk_scores"),
        columns=[Column(say("column.student"), lambda row: row["student_id"]), _risk_column(say), _reasons_column(say)],
        sheet_fields=["student_id", "probability", "flagged", "failed", say.column("reasons")],
        lead=[
            say("risk.survey_title"),
            say(count, shown=len(rows), **counts),
            *track_record(warehouse, "survey", None, say),
        ],
        notes=[*([say("risk.by_row")] if any(row["student_id"][0] == "#" for row in rows) else []), say("risk.advice")],
    )


def _refusal(warehouse: Warehouse, dataset: str, school: str | None, say: Wording) -> UserError:
    """The build's own finding, where it has one."""
    if school is not None and not warehouse.rows("schools", school_id=school):
        return UserError("query.left_out", name=school)
    of_dataset = f"(school_id is null) = {dataset == 'survey'} and regexp_matches(kind, '^(risk|survey)_')"
    for found in warehouse.rows(f"(from data_issues where {of_dataset})", severity="warning", school_id=school):
        return UserError("risk.refused", reason=found[say.column("message")])
    return UserError("risk.no_survey" if dataset == "survey" else "risk.none")


def _risk_column(say: Wording) -> Column:
    return Column(
        say("column.probability"),
        lambda row: ("↓ " if row.get("is_slipping") else "") + percent(min(row["probability"], 0.999)),
        is_number=True,
    )


def _reasons_column(say: Wording) -> Column:
    return Column(say("heading.reasons"), lambda row: row[say.column("reasons")], wraps=True)


def _last_share(row: Row) -> str:
    return "—" if row["last_share"] is None else f"{row['last_share']:.0%}"
