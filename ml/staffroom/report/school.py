"""One school's files: a report that names nobody, and apart from it those that name teachers or pupils."""

from staffroom.report.blocks import Page, Part
from staffroom.report.folder import Files
from staffroom.report.marts import Marts
from staffroom.report.replacement.backtest import backtest_part
from staffroom.report.replacement.cover import cover_part
from staffroom.report.replacement.evidence import evidence_part
from staffroom.report.replacement.overview import overview_part
from staffroom.report.replacement.paper import paper_part
from staffroom.report.replacement.posts import Post, opening_post, ranked_posts
from staffroom.report.replacement.ranking import ranking_part
from staffroom.report.replacement.views import Choices
from staffroom.report.risk.school import class_lists, risk_part
from staffroom.report.risk.study import Study
from staffroom.warehouse.sql import Row
from staffroom.wording import Wording


def school_contents(marts: Marts, school: str, wanted: Row | None, say: Wording) -> tuple[list[Page], Files]:
    [row] = marts.rows("schools", school_id=school)
    subtitle = " · ".join(filter(None, [None if school == "default" else school, row["current_term"]]))
    parts, confidential = [], []
    if posts := ranked_posts(marts, school, say):
        backtest = backtest_part(marts, school, say)
        parts.append(overview_part(marts, posts, backtest, say))
        confidential.append(_teachers_page(marts, posts, opening_post(posts, wanted), backtest, subtitle, say))
    study = Study(marts, "school", school, say)
    parts += filter(None, [risk_part(study)])
    if not parts:
        return [], {}
    page = Page(say("report_file.school"), say("report.school"), subtitle, say("report.names_nobody"), parts)
    return [page, *confidential], class_lists(study)


def _teachers_page(marts: Marts, posts: list[Post], opening: Post, backtest: Part, subtitle: str, say: Wording) -> Page:
    school, choices = opening.row["school_id"], Choices(say)
    parts = [
        ranking_part(marts, posts, opening, choices, say),
        cover_part(marts, school, choices, say),
        evidence_part(marts, school, choices, say),
        backtest,
        paper_part(marts, opening, say),
    ]
    return Page(
        say("report_file.teachers"),
        say("report.teachers"),
        subtitle,
        say("report.names_teachers"),
        list(filter(None, parts)),
        is_confidential=True,
        choices=choices.as_json(),
    )
