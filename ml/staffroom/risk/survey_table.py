"""A survey's cleaned cells as an outcome and predictors."""

import operator
import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from staffroom.inputs.text import plain
from staffroom.risk.columns import MOST_STEPS, Floats
from staffroom.risk.metrics import auc
from staffroom.risk.outputs import Output, UnusableError, finding
from staffroom.risk.settings import SurveySettings

_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_MOST_UNREADABLE = 0.1
_GIVEAWAY_AUC = 0.995
_NO_ANSWER_CODES = (-2, -3)
_BETWEEN_CHOICES = "┋"
_FEWEST_CHOOSERS = 5


@dataclass
class Survey:
    """`cells` holds spellings as typed, and `spellings` has the text, number and meaning of each."""

    cells: pd.DataFrame
    spellings: pd.DataFrame
    patterns: dict[str, str]
    """By role, what a header or its values look like."""
    settings: SurveySettings
    headers: dict[Hashable, list[str]] = field(default_factory=dict)
    """By file_id, the order of a file's own columns."""
    findings: list[Output] = field(default_factory=list)

    def __post_init__(self) -> None:
        for role, pattern in self.patterns.items():
            try:
                re.compile(pattern)
            except re.error as error:
                raise UnusableError("survey_pattern_unreadable", role) from error
        if footer := self._footer():
            self.cells = self.cells.drop(footer)
            self.findings.append(finding("survey_footer_skipped", len(footer)))
        # Exported by option number, 问卷星 has codes for (空) and (跳过). A real scale would have other negatives too.
        if self.has_role("wenjuanxing", map(str, self.cells)):
            numbers = self.cells.apply(lambda cells: cells.map(self.spellings["number"]))
            is_code = numbers.isin(_NO_ANSWER_CODES)
            self.cells = self.cells.mask(is_code & ~(numbers.lt(0) & ~is_code).any(), "")

    def _footer(self) -> list[Hashable]:
        """Each file's last rows that begin with a word such as 合计, unless another row gives it as an answer."""
        footer = []
        for file_id, rows in self.cells.sort_index(ascending=False).groupby(level=0):
            for place, row in rows[self.headers.get(file_id, list(rows))].iterrows():
                typed = row[row.str.strip() != ""][:1]
                if not self.has_role("footer", typed) or (rows[typed.index[0]] == typed.iloc[0]).sum() > 1:
                    break
                footer.append(place)
        return footer

    def column(self, name: str) -> str:
        """By its header, or by a part that only one header has: 问卷星 numbers its questions."""
        found = self.matching(name)
        if len(found) != 1:
            raise UnusableError("survey_column_unknown", name, ", ".join((found or list(self.cells.columns))[:30]))
        return found[0]

    def columns(self, names: Iterable[str]) -> set[str]:
        """In a list, a part of a header stands for every header that has it."""
        return {header for name in names for header in self.matching(name) or [self.column(name)]}

    def matching(self, name: str) -> list[str]:
        headers = [str(header) for header in self.cells]
        return [one for one in headers if plain(one) == plain(name)] or [
            one for one in headers if plain(name) in plain(one)
        ]

    def read(self, header: str, part: str) -> pd.Series:
        return self.cells[header].map(self.spellings[part])

    def has_role(self, role: str, texts: Iterable[str]) -> bool:
        pattern = self.patterns.get(role)
        return pattern is not None and any(re.search(pattern, _words(text)) for text in texts)

    def outcome(self) -> tuple[str, Floats]:
        """Its column, and 1 for a failure, 0 for a pass and NaN where it is not known."""
        rule = None if self.matching(self.settings.outcome) else self.settings.rule
        header = self.column(rule.column if rule else self.settings.outcome)
        text, number, meaning = (self.read(header, part) for part in ("text", "number", "meaning"))
        if rule is None:
            if self.has_role("passing", [header]) and not self.has_role("failing", [header]) and meaning.notna().any():
                raise UnusableError("survey_outcome_reversed", header)
            words = {word: float(self.has_role("failed", [word])) for word in text.dropna().unique()}
            words = {word: failed for word, failed in words.items() if failed or self.has_role("passed", [word])}
            y: pd.Series = meaning.map({"yes": 1.0, "no": 0.0}).fillna(text.map(words))
        elif rule.operator in _ORDERINGS:
            if np.isnan(limit := float(pd.to_numeric(rule.value, errors="coerce"))):
                raise UnusableError("survey_rule_unreadable", self.settings.outcome)
            y = _ORDERINGS[rule.operator](number, limit).where(number.notna())
        else:
            is_named = text.map(plain, na_action="ignore").eq(plain(rule.value))
            is_named |= number.eq(pd.to_numeric(rule.value, errors="coerce"))
            is_named |= meaning.isin(meaning[is_named].dropna())
            y = (is_named == (rule.operator in ("=", "=="))).where(text.notna())
        if len(unread := text[text.notna() & y.isna()]):
            # A 2 among 0 and 1 is a count of failed courses, or a code, and no slip of the pen.
            if len(unread) > _MOST_UNREADABLE * text.count() or number[unread.index].count() > 1:
                raise UnusableError("survey_outcome_unreadable", header, unread.mode()[0])
            self.findings.append(finding("survey_outcome_skipped", len(unread), header, unread.mode()[0]))
        return header, np.array(y, dtype=float)

    def predictors(self, not_these: list[str], is_known: NDArray[np.bool_]) -> pd.DataFrame:
        left_out = {*not_these, *self.columns(self.settings.leave_out)}
        categories = self.columns(self.settings.categories)
        wanted = {*categories, *self.columns(filter(None, [self.settings.smooth, *self.settings.use]))}
        columns, unused = {}, []
        for header in (str(header) for header in self.cells if header not in left_out):
            for name, values in (self._choices(header) or {header: self._values(header, header in categories)}).items():
                is_label = self.has_role("metadata", [header]) or _identifies_rows(values[is_known])
                if values[is_known].nunique(dropna=False) < 2 or (is_label and header not in wanted):
                    unused.append(name)
                else:
                    columns[name] = values
        if not columns:
            raise UnusableError("survey_no_predictors")
        self.findings += [finding("survey_columns_unused", ", ".join(unused))] if unused else []
        return pd.DataFrame(columns)

    def _choices(self, header: str) -> dict[str, pd.Series]:
        """A column for each option of a question with several answers, named as in 问卷星's export by number."""
        text = self.read(header, "text").astype("string")
        if not text.str.contains(_BETWEEN_CHOICES).any():
            return {}
        chosen = text.fillna("").str.replace("〖.*?〗", "", regex=True).str.get_dummies(_BETWEEN_CHOICES)
        return {
            f"{header}({option})": ticks.map({1: "√", 0: "×"}).where(text.notna()).astype("category")
            for option, ticks in chosen.items()
            if ticks.sum() >= _FEWEST_CHOOSERS
        }

    def _values(self, header: str, is_category: bool) -> pd.Series:
        text, number, meaning = (self.read(header, part) for part in ("text", "number", "meaning"))
        unread = text[text.notna() & number.isna()]
        spelled_as = text.astype("string").str.fullmatch
        if spelled_as(r"-?[\d.]+,\d\d?", na=False).any():  # beside 1.306,5, 1.206 is over a thousand
            number = number.mask(spelled_as(r"-?[1-9]\d{0,2}\.\d{3}", na=False), (number * 1000).round())
        is_one_word = meaning[unread.index].notna().all() and len(unread) > 0
        is_open_ended = number.nunique() <= MOST_STEPS and any(re.search(r"\d", one) for one in unread)  # 1, 2, 3以上
        if not (is_category or is_one_word or is_open_ended) and len(unread) <= _MOST_UNREADABLE * text.count():
            if len(unread) and not self.has_role("metadata", [header]):
                self.findings.append(finding("survey_numbers_skipped", len(unread), header))
            return number.astype(float)
        # 是, yes and 1 are one answer, shown in its commonest spelling.
        answer = meaning.astype("string").fillna(number.astype("string")).fillna(text.astype("string").str.casefold())
        spelled = pd.DataFrame({"answer": answer, "text": text}).value_counts().sort_index()
        commonest = spelled.sort_values(ascending=False, kind="stable").reset_index().drop_duplicates("answer")
        return answer.map(commonest.set_index("answer")["text"]).astype("category")


def giveaways(predictors: pd.DataFrame, y: Floats) -> list[str]:
    """The columns that alone, or by their blanks, tell almost every outcome."""
    found = []
    for header, values in predictors.items():
        codes = pd.factorize(values, use_na_sentinel=False)[0]
        codes = np.where(np.bincount(codes)[codes] < 5, codes.max() + 1, codes)
        orders = [np.bincount(codes, y)[codes] / np.bincount(codes)[codes]]
        if values.dtype == float:
            orders += [values.fillna(blank).to_numpy() for blank in (-np.inf, np.inf)]
        if any(abs(auc(y, order).value - 0.5) >= _GIVEAWAY_AUC - 0.5 for order in orders):
            found.append(str(header))
    return found


def _identifies_rows(values: pd.Series) -> bool:
    """Names and free text, or whole numbers that are all different and either long or close to consecutive."""
    filled = values.dropna()
    if values.dtype != float:
        return filled.nunique() > max(len(filled) / 2, 10)
    if len(filled) < 20 or filled.nunique() < 0.98 * len(filled) or (filled % 1 != 0).any():
        return False
    return bool(filled.min() >= 1e6 or filled.max() - filled.min() < 1.2 * len(filled))


def _words(text: str) -> str:
    """StudentID and student_id become `student id`, `3、您的姓名：` becomes `您的姓名`, and `A.男` becomes `男`."""
    spaced = re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", text).casefold()
    return re.sub(r"^(q?\d+ |第\d+题|[a-d] |[a-h] ?(?![ -~]|$))", "", spaced.strip()).strip()
