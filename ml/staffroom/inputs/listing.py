"""Which files of a data folder are inputs, and whose they are."""

import glob
import re
from collections.abc import Iterator
from pathlib import Path

from staffroom.inputs.seeds import REPLACEABLE_SEEDS
from staffroom.inputs.settings import SETTINGS_FILE
from staffroom.inputs.titles import only_sorts_files

ROOT_SCHOOL = "default"
TABLE_SUFFIXES = {".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".et", ".parquet"}
_SCHOOL_NAME = re.compile(r"(?:[中小]学|学校|[一二三四五六七八九十\d附][中小])$|school", re.IGNORECASE)
_OTHER_TABLES = {".xlsb", ".ods", ".numbers", ".zip", ".rar", ".7z", ".gz"}


def data_files(data: Path) -> Iterator[Path]:
    """Hidden files, Office's lock files and anything under a name that starts with `_` are not inputs."""
    read_elsewhere = {SETTINGS_FILE, *(f"{seed}.csv" for seed in REPLACEABLE_SEEDS)}
    # Unlike Path.rglob, this follows linked folders.
    for name in sorted(glob.glob("**/*", root_dir=data, recursive=True)):  # noqa: PTH207
        path = data / name
        is_set_aside = any(part.startswith(("_", "~$")) or part.endswith(".build") for part in Path(name).parts)
        is_table = path.suffix.lower() in TABLE_SUFFIXES | _OTHER_TABLES or path.name.lower() == SETTINGS_FILE
        if is_table and not is_set_aside and not path.is_dir() and name.lower() not in read_elsewhere:
            yield path


def school_folder(file: Path) -> str:
    """Under a folder such as 2023秋 or 成绩, only a name that sounds like a school's is one."""
    folders = file.parts[:-1]
    if folders and not only_sorts_files(folders[0]):
        return folders[0]
    return next(filter(_SCHOOL_NAME.search, folders), ROOT_SCHOOL)
