import csv
import tomllib
from string import Formatter

from helpers import ROOT


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def test_both_languages_fill_in_the_same_values():
    sections = tomllib.loads((ROOT / "ml/staffroom/wording.toml").read_text(encoding="utf_8"))
    pairs = [(texts["en"], texts["zh"]) for section in sections.values() for texts in section.values()]
    with (ROOT / "seeds/issue_kinds.csv").open(encoding="utf_8") as seed:
        pairs += [(row["message"], row["message_zh"]) for row in csv.DictReader(seed)]
    assert [pair for pair in pairs if fields(pair[0]) != fields(pair[1])] == []
