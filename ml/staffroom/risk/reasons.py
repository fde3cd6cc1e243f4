"""Up to three reasons for each probability, from the terms that raise it most."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from staffroom.wording import LANGUAGES, Wording

_MOST_REASONS = 3
_SMALLEST = 0.15
"""In log-odds: a term that raises the odds by less than about a sixth is no reason."""

Phrase = Callable[[Wording, str, Any], str]
"""Takes the term and a row's value of it."""


def reasons(contributions: pd.DataFrame, values: pd.DataFrame, phrase: Phrase) -> dict[str, list[str]]:
    """The columns `reasons` and `reasons_zh`. Each distinct value of a term is worded once."""
    sizes = contributions.to_numpy(float)
    is_reason, codes = sizes >= _SMALLEST, np.zeros(sizes.shape, dtype=int)
    facts: list[tuple[str, Any]] = []
    for at, term in enumerate(contributions.columns):
        own_codes, distinct = pd.factorize(values[term][is_reason[:, at]], use_na_sentinel=False)
        codes[is_reason[:, at], at] = 1 + len(facts) + own_codes
        facts += [(term, value) for value in distinct]
    largest = np.take_along_axis(codes, np.argsort(-sizes, axis=1, kind="stable")[:, :_MOST_REASONS], axis=1)
    columns = {}
    for say in map(Wording, LANGUAGES):
        phrases, separator = ["", *(phrase(say, *fact) for fact in facts)], say("risk.reason_separator")
        joined = np.full(len(sizes), "", dtype=object)
        for nth, chosen in enumerate(largest.T):
            joined += np.array([one and separator + one if nth else one for one in phrases], dtype=object)[chosen]
        columns[say.column("reasons")] = joined.tolist()
    return columns
