"""The raw layer's Python models: each turns what the readers found into a typed table."""

from dataclasses import asdict
from itertools import groupby
from typing import Any

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from staffroom.inputs.class_names import parse_class_name, parse_grade
from staffroom.inputs.days import parse_days
from staffroom.inputs.intake import read_inputs
from staffroom.inputs.problems import InputError
from staffroom.inputs.settings import read_settings
from staffroom.inputs.terms import parse_term
from staffroom.warehouse.memory import limit_memory
from staffroom.warehouse.paths import BuildPaths
from staffroom.warehouse.sql import typed_rows

_PROBLEM = "problem varchar, details varchar[]"


def settings_table(session: DuckDBPyConnection) -> DuckDBPyRelation:
    entries = read_settings(BuildPaths.from_environment().data)
    return typed_rows(session, map(asdict, entries), f"name varchar, file varchar, content varchar, {_PROBLEM}")


def files_table(session: DuckDBPyConnection, settings: DuckDBPyRelation) -> DuckDBPyRelation:
    files = read_inputs(BuildPaths.from_environment(), dict(settings.select("name, content").fetchall()))
    limit_memory(session, sum(file.rows_read for file in files))
    return typed_rows(
        session,
        map(asdict, files),
        "file_id integer, file varchar, folder varchar, kind varchar, sha256 varchar, rows_read bigint, "
        "columns_used varchar, columns_skipped varchar, column_names varchar[], column_headers varchar[], "
        "layout varchar, landing_key bigint, header_row integer, subject_headers varchar[], told varchar[][], "
        f"notes varchar[][], named_schools varchar[], problem_row bigint, {_PROBLEM}",
    )


def terms_table(session: DuckDBPyConnection, spellings: DuckDBPyRelation) -> DuckDBPyRelation:
    texts = spellings.filter("field = 'term'").select("spelling").distinct().fetchall()
    rows = [{"spelling": text, **term._asdict()} for (text,) in texts if (term := parse_term(text))]
    return typed_rows(session, rows, "spelling varchar, school_year integer, number integer")


def class_names_table(session: DuckDBPyConnection, spellings: DuckDBPyRelation) -> DuckDBPyRelation:
    parsers = {"class": parse_class_name, "grade": parse_grade}
    texts = spellings.filter("field in ('class', 'grade')").select("field, spelling").distinct().fetchall()
    rows = [{"field": field, "spelling": text, **parsers[field](text)._asdict()} for field, text in texts]
    schema = "field varchar, spelling varchar, campus varchar, level integer, intake varchar, number integer"
    return typed_rows(session, rows, f"{schema}, stream varchar")


def days_table(
    session: DuckDBPyConnection, spellings: DuckDBPyRelation, settings: DuckDBPyRelation
) -> DuckDBPyRelation:
    [(date_order,)] = settings.select("date_order").fetchall()
    texts = spellings.filter("field = 'day'").select("file_id, spelling").order("file_id").fetchall()
    rows: list[dict[str, Any]] = []
    for file_id, in_file in groupby(texts, key=lambda row: row[0]):
        typed = [text for _, text in in_file]
        try:
            days = parse_days(typed, date_order)
        except InputError as error:
            rows.append({"file_id": file_id, "problem": error.kind, "details": error.details})
            days = parse_days(typed, "day_first")  # never used, but spares each row a second complaint
        rows += [{"file_id": file_id, "spelling": text, "day": day} for text, day in days.items()]
    return typed_rows(session, rows, f"file_id integer, spelling varchar, day date, {_PROBLEM}")
