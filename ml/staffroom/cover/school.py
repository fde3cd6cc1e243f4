"""One school's classes and teachers, from its rows of the marts. The build and the command read the same ones."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from staffroom.intervals import Z_90
from staffroom.warehouse.sql import Row

MARTS = {
    "current_teaching": "class_id, class_name, subject, n_pupils, teacher_id, share, is_placeholder",
    "teacher_effects": "subject, teacher_id, teacher_name, effect, basis, is_on_staff, is_available, current_load, "
    "load_limit, max_classes",
    "teacher_effect_covariances": "subject, teacher_id, other_teacher_id, covariance",
    "replacement_rankings": "class_id, subject, candidate_id, rank, verdict, same_grade, same_campus",
    "model_variances": "component, sd, teachers_differ",
}
"""The columns that plans are made from."""

HIRE = ""
"""Stands for an outside hire where a teacher's id is expected."""


class Teacher(NamedTuple):
    """A teacher in one subject."""

    teacher_id: str
    teacher_name: str | None
    effect: float
    basis: str
    is_available: bool
    current_load: int
    load_limit: int
    max_classes: int | None


class Nearness(NamedTuple):
    same_grade: bool
    same_campus: bool | None


@dataclass(eq=False)
class Post:
    """A class in one subject."""

    class_id: str
    class_name: str
    subject: str
    n_pupils: int
    is_placeholder: bool
    shares: dict[str, float] = field(default_factory=dict)
    """Of today's teachers."""
    candidates: dict[str, Nearness] = field(default_factory=dict)
    verdict: str = "tie"
    leader: str | None = None
    """The first in its ranking."""


class School:
    def __init__(self, marts: Mapping[str, Iterable[Row]]) -> None:
        self.posts = _posts(marts["current_teaching"], marts["replacement_rankings"])
        self.posts_of: dict[str, list[Post]] = defaultdict(list)
        for post in self.posts.values():
            for teacher_id in post.shares:
                self.posts_of[teacher_id].append(post)

        self.staff: dict[str, dict[str, Teacher]] = defaultdict(dict)
        """By subject and id."""
        for row in sorted(marts["teacher_effects"], key=lambda row: row["teacher_id"]):
            if row["is_on_staff"]:
                self.staff[row["subject"]][row["teacher_id"]] = Teacher(*(row[name] for name in Teacher._fields))

        [spread] = [row for row in marts["model_variances"] if row["component"] == "teacher"]
        self.teachers_differ: bool = spread["teachers_differ"]
        self._compared: dict[tuple[str, str, str], bool] = {}
        self._covariances = {(subject, HIRE, HIRE): spread["sd"] ** 2 for _, subject in self.posts}
        for row in marts["teacher_effect_covariances"]:
            self._covariances[row["subject"], row["teacher_id"], row["other_teacher_id"]] = row["covariance"]

    def weigh(self, weights: Mapping[tuple[str, str], float]) -> tuple[float, float]:
        """A weighted sum of effects, by subject and teacher, and half the width of its 90% interval."""
        total = variance = 0.0
        for (subject, one), weight in weights.items():
            total += 0 if one == HIRE else weight * self.staff[subject][one].effect
            for (other_subject, other), other_weight in weights.items():
                if other_subject == subject:
                    variance += weight * other_weight * self._covariances.get((subject, one, other), 0)
        return total, Z_90 * max(variance, 0) ** 0.5

    def is_surely_better(self, subject: str, one: str, other: str) -> bool:
        """By the 90% interval of the difference."""
        if (subject, one, other) not in self._compared:
            lead, margin = self.weigh({(subject, one): 1, (subject, other): -1})
            self._compared[subject, one, other] = lead > margin
        return self._compared[subject, one, other]


def _posts(teaching: Iterable[Row], rankings: Iterable[Row]) -> dict[tuple[str, str], Post]:
    posts: dict[tuple[str, str], Post] = {}
    for row in sorted(teaching, key=lambda row: (row["subject"], row["class_name"], row["class_id"])):
        post = Post(row["class_id"], row["class_name"], row["subject"], row["n_pupils"], row["is_placeholder"])
        post = posts.setdefault((post.class_id, post.subject), post)
        if row["teacher_id"] is not None:
            post.shares[row["teacher_id"]] = row["share"]
    for row in rankings:
        post = posts[row["class_id"], row["subject"]]
        post.candidates[row["candidate_id"]] = Nearness(row["same_grade"], row["same_campus"])
        if row["rank"] == 1:
            post.verdict, post.leader = row["verdict"], row["candidate_id"]
    return posts
