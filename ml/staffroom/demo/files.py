"""Writing simulated schools, a survey and a province into a data folder."""

import hashlib
import re
from pathlib import Path

from staffroom.demo.design import DEMO_SCHOOL
from staffroom.demo.province import Province, simulate_province
from staffroom.demo.quirks import add_quirks
from staffroom.demo.simulate import School, simulate_school
from staffroom.demo.survey import SURVEY_SETTINGS, simulate_survey
from staffroom.wording import UserError

TRUTH = Path("_truth", "teacher_effects.csv")
"""Within a school's folder. Builds pass over names that start with `_`."""
PROVINCE_FOLDER = "demo-province"
TIERS = Path("_truth", "tiers.csv")
_SURVEY = "demo-survey/survey.csv"
_SETTINGS = SURVEY_SETTINGS.format(file=_SURVEY).encode()
_RECORD = ".demo-files"


def is_demo_file(file: str) -> bool:
    """`file` is a path within the data folder."""
    folder = file.partition("/")[0]
    return bool(re.fullmatch(r"demo(-\d+)?", folder)) or folder == PROVINCE_FOLDER or file == _SURVEY


def write_demo(data: Path, n_schools: int, seed: int) -> list[str]:
    """Each school gets a sub-folder, so that real files dropped into `data` later never mix with it."""
    _clear_earlier_demo(data)
    names = ["demo"] if n_schools == 1 else [f"demo-{number + 1:03}" for number in range(n_schools)]
    for number, name in enumerate(names):
        write_school(add_quirks(simulate_school(DEMO_SCHOOL, [seed, number]), [seed, number]), data / name)
    write_province(simulate_province(seed), data / PROVINCE_FOLDER)
    (data / _SURVEY).parent.mkdir(exist_ok=True)
    simulate_survey(seed).to_csv(data / _SURVEY, index=False, encoding="utf_8_sig")
    (data / "settings.toml").write_bytes(_SETTINGS)
    (data / _RECORD).write_text("\n".join(map(_fingerprint, _files(data))))
    return names


def write_school(school: School, folder: Path) -> None:
    (folder / TRUTH).parent.mkdir(parents=True, exist_ok=True)
    # The byte-order mark makes Excel show Chinese.
    school.truth.round(6).to_csv(folder / TRUTH, index=False, encoding="utf_8_sig")
    for kind, table in school.tables.items():
        table.to_csv(folder / f"{kind}.csv", index=False, encoding="utf_8_sig")


def write_province(province: Province, folder: Path) -> None:
    (folder / TIERS).parent.mkdir(parents=True, exist_ok=True)
    province.tiers.to_csv(folder / TIERS, index=False, encoding="utf_8_sig")
    province.staffing.to_csv(folder / "staffing.csv", index=False, encoding="utf_8_sig")


def _files(data: Path) -> list[Path]:
    """But for hidden ones and warehouses, which the demo neither writes nor removes."""
    return [
        path
        for path in sorted(data.rglob("*"))
        if path.is_file() and not any(part[0] == "." or ".duckdb" in part for part in path.relative_to(data).parts)
    ]


def _fingerprint(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def _clear_earlier_demo(data: Path) -> None:
    """By content, since someone may have put real rows into the demo's own files."""
    ours = set((data / _RECORD).read_text().split()) if (data / _RECORD).is_file() else set()
    files = _files(data)
    for file in files:
        if not ours or _fingerprint(file) not in ours:
            raise UserError("demo.folder_in_use", folder=data, file=file.relative_to(data))
    for file in files:
        file.unlink()
    for folder in sorted({folder for file in files for folder in file.relative_to(data).parents[:-1]}, reverse=True):
        if not any((data / folder).iterdir()):
            (data / folder).rmdir()
