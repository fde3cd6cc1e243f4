"""`settings.toml`, and the CSV files beside it that replace seeds."""

import io
import json
import os
import re
import tomllib
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from pathlib import Path
from typing import Annotated, Literal, get_args

from pydantic import Field, ValidationError, field_validator

from staffroom.allocation.settings import AllocationSettings
from staffroom.inputs.kinds import KINDS
from staffroom.inputs.problems import InputError
from staffroom.inputs.section import Section
from staffroom.inputs.seeds import REPLACEABLE_SEEDS, seed_rows
from staffroom.inputs.text import plain, read_start
from staffroom.risk.settings import RiskSettings, SurveySettings

SETTINGS_FILE = "settings.toml"
CHECK_ONLY = "STAFFROOM_CHECK_ONLY"
"""`staffroom check` sets this variable, to leave out the slow jobs, which find nothing about the inputs."""
Job = Literal["replacement", "forest", "backtest", "risk", "allocation"]


class Constant(Section):
    value: str


ColumnMap = dict[str, dict[str, str | Annotated[list[str], Field(min_length=1)] | Constant]]
"""By kind and column: its header, the headers whose numbers add up to it, or its value in every row."""


class FileSettings(Section):
    """What a file or sheet does not say of itself."""

    term: str | None = None
    exam: str | None = None
    exam_date: str | date | None = None
    grade: str | None = None
    campus: str | None = None
    class_name: str | None = None
    subject: str | None = None
    subjects: list[str] = []
    skip: bool = False


class Settings(Section):
    jobs: list[Job] = list(get_args(Job))
    carry_classes_back: Literal["confirmed", "always", "never"] = "confirmed"
    confirmed_teachers: list[str] = []
    date_order: Literal["day_first", "month_first"] | None = None
    exam_order: list[str] = []
    columns: ColumnMap = {}
    files: dict[str, FileSettings] = {}
    risk: RiskSettings = RiskSettings()
    survey: SurveySettings | None = None
    allocation: AllocationSettings = AllocationSettings()

    @field_validator("columns")
    @classmethod
    def _name_known_columns(cls, columns: ColumnMap) -> ColumnMap:
        known = {kind.name: kind.columns for kind in KINDS}
        known["any"] = tuple(dict.fromkeys(column for kind in KINDS for column in kind.columns))
        for kind, mapped in columns.items():
            if kind not in known:
                raise InputError("unknown_setting", f"columns.{kind}", ", ".join(known))
            if unknown := mapped.keys() - known[kind]:
                raise InputError("unknown_setting", f"columns.{kind}.{min(unknown)}", ", ".join(known[kind]))
        return columns

    def patterns_for(self, file: str, sheet: str) -> list[str]:
        """A key of `files` is a path or a file's name, perhaps followed by ` [sheet]`. `*` stands for any text."""
        names = [f"{name}{part}" for name in (file, file.rpartition("/")[2]) for part in ("", f" [{sheet}]")]
        return [
            pattern
            for pattern in self.files
            if any(
                re.fullmatch(".*".join(map(re.escape, pattern.replace("\\", "/").split("*"))), name, re.IGNORECASE)
                for name in names
            )
        ]


@dataclass
class SettingsEntry:
    """The settings, or one seed's replacement, as JSON."""

    name: str
    file: str
    content: str | None = None
    problem: str | None = None
    details: list[str] = field(default_factory=list)


def read_settings(data: Path) -> list[SettingsEntry]:
    """The settings come first."""
    present = {path.name.lower(): path for path in data.glob("*")}
    entries = [SettingsEntry("settings", SETTINGS_FILE, Settings().model_dump_json())]
    entries += [SettingsEntry(seed, f"{seed}.csv") for seed in REPLACEABLE_SEEDS if f"{seed}.csv" in present]
    for entry in entries:
        if entry.file not in present:
            continue
        parse = _parse_settings if entry.name == "settings" else partial(_parse_seed, seed=entry.name)
        try:
            entry.content = parse(read_start(present[entry.file])[1])
        except OSError as error:
            entry.problem, entry.details = "cannot_open", [str(error.strerror)]
        except InputError as error:
            entry.problem, entry.details = error.kind, error.details
    if CHECK_ONLY in os.environ:
        chosen = Settings.model_validate_json(entries[0].content or "{}")
        slow = {"forest", "backtest"} | (set() if chosen.survey else {"risk"})
        chosen.jobs = [job for job in chosen.jobs if job not in slow]
        entries[0].content = chosen.model_dump_json()
    return entries


def _parse_settings(text: str) -> str:
    try:
        return Settings.model_validate(tomllib.loads(text)).model_dump_json()
    except tomllib.TOMLDecodeError as error:
        raise InputError("bad_settings", error) from error
    except ValidationError as error:
        first = error.errors()[0]
        name = ".".join(part for part in first["loc"] if isinstance(part, str))
        if first["type"] == "extra_forbidden":
            sections: dict[str, type[Section]] = {
                "risk": RiskSettings,
                "survey": SurveySettings,
                "allocation": AllocationSettings,
            }
            section = FileSettings if name.startswith("files.") else sections.get(name.rpartition(".")[0], Settings)
            known = section.model_fields
            raise InputError("unknown_setting", name, ", ".join(known)) from error
        raise InputError("bad_settings", f"{name}: {first['msg']}") from error


def _parse_seed(text: str, seed: str) -> str:
    import pandas as pd  # few folders replace a seed, and reading the others can start sooner without it

    columns = list(seed_rows(seed)[0])
    try:
        table = pd.read_csv(io.StringIO(text), dtype=str, sep="[,;\t]" if '"' not in text else ",", engine="python")
        table.columns = [plain(name) for name in table.columns]
        table = table[[plain(name) for name in columns]].set_axis(columns, axis=1).dropna(how="all")
    except (ValueError, KeyError) as error:
        raise InputError("bad_seed", ", ".join(columns)) from error
    if table.empty or table.isna().any(axis=None):
        raise InputError("bad_seed", ", ".join(columns))
    return json.dumps(table.map(str.strip).to_dict("records"))
