"""What users read, in Chinese or English. The texts are in texts/, one file for each subject."""

import locale
import os
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("zh", "en")
OWN_WORKBOOK = "Staffroom results"
"""The category of a workbook of results, by which a build tells it from the inputs."""


def default_language() -> str:
    """STAFFROOM_LANG, else the locale. Windows calls its Chinese locale Chinese (Simplified)_China."""
    names = (os.environ.get(name) for name in ("STAFFROOM_LANG", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"


@cache
def _file(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf_8"))


@cache
def _text(key: str, language: str) -> str:
    """Files are parsed only until the key is found, the common one first, so that queries start quickly."""
    section, name = key.split(".")
    paths = Path(__file__).with_name("texts").glob("*.toml")
    for path in sorted(paths, key=lambda path: (path.stem != "common", path.stem not in key, "report" in path.stem)):
        if texts := _file(path).get(section, {}).get(name):
            return str(texts[language])
    raise KeyError(key)


class Wording:
    def __init__(self, language: str | None = None) -> None:
        self.language = language or default_language()

    def __call__(self, key: str, **values: object) -> str:
        return _text(key, self.language).format(**values)

    def column(self, name: str) -> str:
        """A mart's column of text in this language, such as `message` or `message_zh`."""
        return name if self.language == "en" else f"{name}_{self.language}"

    def value(self, column: str, value: object) -> object:
        """A mart's value, with codes and flags in words."""
        return self(f"value.{value}") if isinstance(value, bool) or column in ("verdict", "severity", "kind") else value

    def join(self, items: list[str]) -> str:
        return self("common.list_separator").join(items)


class UserError(Exception):
    """Something that the user can mend. It is shown as a message, with no traceback."""

    def __init__(self, key: str, **values: object) -> None:
        super().__init__(key)
        self.key = key
        self.values = values

    def message(self, say: Wording) -> str:
        values = {name: say.join(value) if isinstance(value, list) else value for name, value in self.values.items()}
        return say(self.key, **values)
