"""The commands' answers for every current class and subject of a school."""

from dataclasses import dataclass

from staffroom.cli.output import Answer
from staffroom.cli.ranking import ranking_answer
from staffroom.report.marts import GRADE_ORDER, Marts
from staffroom.warehouse.sql import Row
from staffroom.wording import Wording

# 2班 before 10班, and a class's examined subjects first.
_NATURAL = f"""
    {GRADE_ORDER}, campus nulls first,
    try_cast(regexp_extract(class_name, '(\\d+)\\D*$', 1) as bigint), class_name, class_id,
    baseline_z is null, n_candidates desc, subject
"""


@dataclass(frozen=True)
class Post:
    row: Row
    """Of class_baselines."""
    ranking: Answer

    @property
    def verdict(self) -> str | None:
        return self.ranking.rows[0]["verdict"] if self.ranking.rows else None


def ranked_posts(marts: Marts, school: str, say: Wording) -> list[Post]:
    if not marts.rows("model_variances", school_id=school):
        return []
    rows = marts.rows("class_baselines", order=_NATURAL, school_id=school)
    return [Post(row, ranking_answer(marts, row, None, say)) for row in rows]


def opening_post(posts: list[Post], wanted: Row | None) -> Post:
    """The one asked for, else the first that shows everything."""
    asked = (post for post in posts if post.row == wanted)
    return next(asked, None) or max(
        posts, key=lambda post: (post.row["baseline_z"] is not None, len(post.ranking.rows) > 1, post.verdict != "tie")
    )


def refutation(marts: Marts, school: str, say: Wording) -> list[str]:
    """That the ranking failed its backtest, if so. It goes before any advice that rests on the ranking."""
    verdicts = {test["verdict"] for test in marts.rows("backtest_verdicts", school_id=school)}
    return [say("report.refuted")] if verdicts & {"contradicted", "placebo_failed"} else []
