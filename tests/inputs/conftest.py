import glob
from dataclasses import dataclass

import duckdb
import pytest

from helpers import read_folder
from staffroom.inputs.landing import PAPER_COLUMNS, PAPER_SEPARATOR
from staffroom.inputs.settings import Settings
from staffroom.inputs.vocabulary import Vocabulary


@dataclass
class Folder:
    """A data folder, read without dbt."""

    data: object
    landing: object
    session: object

    def write(self, name, content):
        (self.data / name).parent.mkdir(parents=True, exist_ok=True)
        (self.data / name).write_bytes(content if isinstance(content, bytes) else content.encode())

    def read(self, **settings):
        return read_folder(self.session, self.data, self.landing, Settings(**settings))

    def read_one(self, content, name="2023秋高一期中.csv", **settings):
        self.write(name, content)
        [file] = self.read(**settings)
        return file

    def rows(self, file, columns, where="fault is null"):
        paths = [glob.escape(str(self.landing / file.kind / f"{key}.parquet")) for key in (0, file.landing_key)]
        number = f"coalesce(own_row, {file.header_row} + file_row_number + 1)"
        papers = "".join(
            f", nullif(split_part(paper_cells, '{PAPER_SEPARATOR}', {at}), '') as {name}"
            for at, name in enumerate(PAPER_COLUMNS, start=1)
        )
        return self.session.sql(f"""
            select {columns}
            from (
                select *, {number} & 4294967295 as row{papers if file.kind == "scores" else ""}
                from read_parquet({paths}, union_by_name = true, file_row_number = true)
            )
            where {where} order by row, own_row
        """).fetchall()


@pytest.fixture(scope="session")
def vocabulary():
    return Vocabulary.from_seeds({}, {})


@pytest.fixture(scope="session")
def session():
    return duckdb.connect()


@pytest.fixture
def folder(tmp_path, session):
    (tmp_path / "data").mkdir()
    return Folder(tmp_path / "data", tmp_path / "landing", session)
