"""What each plan would do, as the rows of the table `cover_plans`."""

from collections import defaultdict
from collections.abc import Iterator

from staffroom.cover.plans import Advice
from staffroom.cover.school import HIRE, Post
from staffroom.cover.vacancy import Move, Plan, Vacancy
from staffroom.warehouse.sql import Row

_UNCOVERED = dict.fromkeys(
    [
        "teacher_id",
        "teacher_name",
        "effect",
        "basis",
        "new_load",
        "load_limit",
        "is_overload",
        "same_grade",
        "same_campus",
    ]
)


def plan_rows(advice: Advice) -> Iterator[Row]:
    vacancy = advice.vacancy
    hire = _change("hire_change", vacancy, [])
    for at, (name, plan) in enumerate(advice.plans.items()):
        change, loads = _change("change", vacancy, plan), new_loads(vacancy, plan)
        moves = {move.post: move for move in sorted(plan, key=lambda move: move.step)}
        for post in dict.fromkeys([*vacancy.posts, *moves]):
            move = moves.get(post)
            limit = None if move else vacancy.binding_limit(post, within_grade=name == "within_grade")
            yield {
                **_leaver(vacancy, post),
                "plan": name,
                "is_recommended": at == 0,
                "class_id": post.class_id,
                "class_name": post.class_name,
                "subject": post.subject,
                "n_pupils": post.n_pupils,
                **(_taker(vacancy, move, loads[move.teacher_id]) if move else _UNCOVERED),
                "binding_limit": limit,
                "verdict": advice.verdict,
                **change,
                **hire,
                "is_knock_on": bool(move and move.step),
            }


def new_loads(vacancy: Vacancy, plan: Plan) -> dict[str, int]:
    loads = dict(vacancy.loads)
    for move in plan:
        loads[move.teacher_id] += move.adds_load
        for giver in move.post.shares if move.step else ():
            loads[giver] -= 1
    return loads


def _leaver(vacancy: Vacancy, post: Post) -> Row:
    leaver_id = min(vacancy.given_up(post), default=None)
    leaver = vacancy.school.staff[post.subject].get(leaver_id or "")
    return {"leaver_id": leaver_id, "leaver_name": leaver.teacher_name if leaver else None}


def _taker(vacancy: Vacancy, move: Move, load: int) -> Row:
    teacher, limit = vacancy.school.staff[move.post.subject][move.teacher_id], vacancy.limits[move.teacher_id]
    return {
        "teacher_id": teacher.teacher_id,
        "teacher_name": teacher.teacher_name,
        "effect": teacher.effect,
        "basis": teacher.basis,
        "new_load": load,
        "load_limit": limit,
        # A limit that no file states is one class above the usual load.
        "is_overload": teacher.max_classes is None and load >= limit,
        "same_grade": move.nearness.same_grade,
        "same_campus": move.nearness.same_campus,
    }


def _change(name: str, vacancy: Vacancy, plan: Plan) -> Row:
    """Per pupil of the vacated classes. A class that the plan leaves out is taken to go to an average hire."""
    pupils = sum(post.n_pupils for post in vacancy.posts)
    weights: dict[tuple[str, str], float] = defaultdict(float)
    for post, taker in (dict.fromkeys(vacancy.posts, HIRE) | {move.post: move.teacher_id for move in plan}).items():
        weights[post.subject, taker] += vacancy.pupils(post) / pupils
        for giver, share in () if post.is_placeholder else vacancy.given_up(post).items():
            weights[post.subject, giver] -= post.n_pupils * share / pupils
    change, margin = vacancy.school.weigh(weights)
    figures = {name: change, f"{name}_low": change - margin, f"{name}_high": change + margin}
    return {column: round(figure, 6) + 0.0 for column, figure in figures.items()}
