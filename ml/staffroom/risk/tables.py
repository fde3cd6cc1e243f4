"""The dbt models `school_risk_fit` and `survey_risk_fit`. scikit-learn is imported only where there is data."""

import json
from collections import Counter
from collections.abc import Iterator

import pandas as pd
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from staffroom.inputs.text import plain
from staffroom.risk.outputs import SCHEMAS, Output, UnusableError, finding
from staffroom.risk.settings import SurveySettings
from staffroom.warehouse.fitting import fit_each_school, pack


def school_table(
    session: DuckDBPyConnection, schools: DuckDBPyRelation, features: DuckDBPyRelation
) -> DuckDBPyRelation:
    return fit_each_school(
        session, schools, "staffroom.risk.school:fit_school", {"features": features}, SCHEMAS["school"]
    )


def survey_table(
    session: DuckDBPyConnection, settings: DuckDBPyRelation, **tables: DuckDBPyRelation
) -> DuckDBPyRelation:
    [(content,)] = settings.select("settings_json").fetchall()
    chosen = json.loads(content)
    outputs = []
    if chosen["survey"] and "risk" in chosen["jobs"]:
        try:
            outputs = list(_fit_survey(SurveySettings.model_validate(chosen["survey"]), **tables))
        except UnusableError as error:
            outputs = [finding(*error.args)]
    return pack(session, [(name, table.assign(school_id=None)) for name, table in outputs], SCHEMAS["survey"])


def _fit_survey(
    settings: SurveySettings,
    files: DuckDBPyRelation,
    rows: DuckDBPyRelation,
    spellings: DuckDBPyRelation,
    patterns: DuckDBPyRelation,
) -> Iterator[Output]:
    from threadpoolctl import threadpool_limits

    from staffroom.risk.survey import fit_survey
    from staffroom.risk.survey_table import Survey

    found = files.filter("kind = 'survey' and problem is null").order("file").df()
    for name in filter(None, [settings.file, settings.new_file]):
        if not any(map(SurveySettings(file=name, outcome="").names_file, found["file"])):
            raise UnusableError("survey_file_missing", name)
    names: dict[str, str] = {}
    parts = {}
    for file_id, headers in zip(found["file_id"], found["column_headers"], strict=True):
        typed = rows.filter(f"file_id = {file_id} and fault is null").select("file_id, file_row, cells").df()
        index = pd.MultiIndex.from_frame(typed[["file_id", "file_row"]])
        columns = [names.setdefault(plain(header), header) for header in _numbered(list(headers))]
        parts[file_id] = pd.DataFrame(typed["cells"].map(lambda cells: cells.tolist()).tolist(), index, columns)
    cells = pd.concat(parts.values()).fillna("")
    survey = Survey(
        # Sorted, so that the order of the rows cannot move a result.
        cells.sort_values(list(cells.columns)),
        spellings.df().set_index("spelling"),
        dict(patterns.filter("pattern <> ''").select("role, pattern").fetchall()),
        settings,
        {file_id: list(part.columns) for file_id, part in parts.items()},
    )
    with threadpool_limits(1):
        yield from fit_survey(survey)
    yield from survey.findings


def _numbered(headers: list[str]) -> Iterator[str]:
    """Two questions may have one header, and a column of row names none."""
    seen: Counter[str] = Counter()
    for header in (" ".join(header.split()) or "#" for header in headers):
        seen[plain(header)] += 1
        yield header if seen[plain(header)] == 1 else f"{header} ({seen[plain(header)]})"
