"""The project's seeds, as the readers need them before dbt has loaded any."""

import csv

from staffroom.warehouse.paths import project_folder

REPLACEABLE_SEEDS = (
    "allocation_standards", "allocation_weights", "allocation_words", "attendance_kinds", "column_aliases",
    "default_attendance_types", "default_exam_types", "exam_kinds", "subject_aliases", "survey_patterns", "value_words",
)  # fmt: skip
"""A CSV file of one of these names in the data folder stands in for the seed."""


def seed_rows(name: str) -> list[dict[str, str]]:
    with (project_folder() / "seeds" / f"{name}.csv").open(encoding="utf_8_sig", newline="") as file:
        return list(csv.DictReader(file))
