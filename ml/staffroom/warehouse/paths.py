"""Where a build reads and writes. profiles.yml and the macro `landed` name the same places."""

import os
from dataclasses import dataclass
from pathlib import Path

DEFAULT_DATA = "data"
DEFAULT_DB = "warehouse.duckdb"


@dataclass(frozen=True)
class BuildPaths:
    data: Path
    warehouse: Path

    @classmethod
    def from_environment(cls) -> "BuildPaths":
        return cls(
            Path(os.environ.get("STAFFROOM_DATA", DEFAULT_DATA)), Path(os.environ.get("STAFFROOM_DB", DEFAULT_DB))
        )

    @property
    def private(self) -> Path:
        """dbt's own database, and all else that a build leaves behind."""
        return self.warehouse.with_name(f"{self.warehouse.name}.build")

    @property
    def database(self) -> Path:
        return self.private / "staffroom.duckdb"

    @property
    def landing(self) -> Path:
        return self.private / "inputs"

    @property
    def freshness(self) -> Path:
        return self.private / "fresh.json"

    @property
    def lock(self) -> Path:
        return self.private / "build.lock"

    def make_private(self) -> None:
        """It holds a copy of the inputs, so git and other users are kept out of it."""
        self.private.mkdir(mode=0o700, parents=True, exist_ok=True)
        (self.private / ".gitignore").write_text("*\n")


def project_folder() -> Path:
    """The dbt project: inside the package when it came from a wheel, else the repository's root."""
    package = Path(__file__).resolve().parents[1]
    return package / "project" if (package / "project").is_dir() else package.parents[1]
