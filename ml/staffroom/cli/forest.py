"""What `staffroom replace --method forest` says: the paper's table."""

from staffroom.cli.cells import classes_column, number_column, percent, person, school_prefix, signed, text_column
from staffroom.cli.output import Answer, Column
from staffroom.warehouse.reader import Warehouse
from staffroom.warehouse.sql import Row
from staffroom.wording import UserError, Wording

_FIGURES = ("contrib_rf", "contrib_gb", "contribution", "predicted_z", "vs_current")
_COUNTS = ("t_n_class_cur", "t_n_class_hist")
_GROUP_SHARES = "(from class_profiles where value > 0 and feature in (select cluster_label from student_profiles))"


def forest_answer(warehouse: Warehouse, post: Row, top: int | None, say: Wording) -> Answer:
    of_class = {"school_id": post["school_id"], "class_id": post["class_id"]}
    rows = warehouse.rows("forest_rankings", order="rank, candidate_id", subject=post["subject"], **of_class)
    if not rows and post["n_candidates"]:
        raise UserError("query.no_forest")
    lead = [f"{school_prefix(post)}{post['class_name']} {post['subject']} · {say('forest.title')}"]
    if not rows:
        lead.append(say("verdict.no_candidate"))
    elif rows[0]["baseline_z"] is None:
        lead.append(say("ranking.no_baseline"))
    else:
        shares = warehouse.rows(_GROUP_SHARES, order="value desc, feature", **of_class)
        groups = [f"{say('group.' + share['feature'])} {percent(share['value'])}" for share in shares]
        figures = {name: signed(rows[0][name], 3) for name in ("baseline_z", "current_z")}
        lead += [say("forest.groups", groups=say.join(groups)), say("forest.baseline", **figures)]
    return Answer(
        name=f"{post['class_name']}-{post['subject']}-forest",
        rows=[row for row in rows if top is None or row["rank"] <= top],
        fields=warehouse.columns("forest_rankings"),
        columns=[
            text_column("rank", say, is_number=True),
            Column(say("column.candidate"), person),
            number_column("t_concurrent_z", say),
            *(text_column(name, say, is_number=True) for name in _COUNTS),
            *(number_column(name, say) for name in _FIGURES),
            classes_column(say),
        ],
        sheet_fields=[
            "class_name", "subject", "rank", "candidate_name", "candidate_id", "t_concurrent_z", *_COUNTS,
            "baseline_z", "current_z", *_FIGURES, "current_classes",
        ],
        lead=lead,
        notes=[say("forest.caution"), say("ranking.advice")],
    )  # fmt: skip
