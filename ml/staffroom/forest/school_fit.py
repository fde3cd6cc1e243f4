"""The paper's method on one school: once on all its data, and once for each split of the backtest."""

from collections.abc import Iterator

import pandas as pd
from sklearn import config_context

from staffroom.forest import stages
from staffroom.forest.profiles import Profiles, profile_classes, profile_pupils
from staffroom.warehouse.fitting import Output

FEWEST_CELLS = 20


def fit_forests(
    subject_traits: pd.DataFrame,
    pupil_traits: pd.DataFrame,
    members: pd.DataFrame,
    cells: pd.DataFrame,
    teachers: pd.DataFrame,
    splits: pd.DataFrame,
) -> Iterator[Output]:
    if cells.loc[cells["split"] == 0, "t_concurrent_z"].count() < FEWEST_CELLS:
        yield "findings", pd.DataFrame({"kind": ["forest_too_small"], "detail": str(FEWEST_CELLS)})
        return
    key = ["is_cut_short", "student_id"]
    of_pupils = pupil_traits.set_index(key)
    of_pupils.columns = pd.MultiIndex.from_product([of_pupils.columns, [""]])
    wide = subject_traits.pivot(index=key, columns="subject_key").join(of_pupils).sort_index(axis=1)
    for split, is_cut_short in zip(splits["split"], splits["is_cut_short"], strict=True):
        own_members, own_cells, own_teachers = (table[table["split"] == split] for table in (members, cells, teachers))
        if own_cells["t_concurrent_z"].count() < FEWEST_CELLS:
            continue
        pupils = pd.DataFrame(wide.loc[is_cut_short])
        is_seen = pupils.index.isin(own_members["student_id"])
        if split == 0:  # also today's pupils who missed the latest term
            is_seen |= pupils.index.isin(pupil_traits["student_id"])
        profiles = profile_pupils(pupils[is_seen], n_starts=4 if split == 0 else 1)
        # Or the same settings and numbers are checked for every tree.
        with config_context(skip_parameter_validation=True, assume_finite=True):
            outputs = list(_fit_split(profiles, own_members, own_cells, own_teachers, in_full=split == 0))
        yield from ((output, frame.assign(split=split)) for output, frame in outputs)


def _fit_split(
    profiles: Profiles, members: pd.DataFrame, cells: pd.DataFrame, teachers: pd.DataFrame, *, in_full: bool
) -> Iterator[Output]:
    classes = profile_classes(profiles.pupils, members)
    # Sorted by their values, so that ids cannot steer the random folds and trees.
    cells = cells.dropna(subset="teacher_id").sort_values(
        ["subject", "mean_z", *cells.filter(regex="^t_").columns], ignore_index=True
    )
    of_cells, mean_z = classes.loc[cells["class_id"]].to_numpy(float), cells["mean_z"].to_numpy(float)
    baselines = (stages.out_of_fold_baselines if in_full else stages.out_of_bag_baselines)(of_cells, mean_z)

    paired = cells.dropna(subset="t_concurrent_z")
    names = [name for name in paired.filter(regex="^t_").columns if "pct_grade" not in name or paired[name].any()]
    features = paired[names].fillna(0).to_numpy(float)
    stage = stages.TeacherStage(features, (mean_z - baselines)[paired.index], in_full=in_full)
    estimates = stage.predict(teachers[names].fillna(0).to_numpy(float), "contrib_")
    yield "estimates", teachers[["subject", "teacher_id"]].assign(**estimates, contribution=sum(estimates.values()) / 2)
    if not in_full:
        return

    tested = pd.DataFrame(stage.predict(features[stage.test], "test_"), paired.index[stage.test])
    yield "cells", cells[["class_id", "subject", "teacher_id"]].assign(baseline_z=baselines).join(tested)
    of_classes = stages.class_baselines(of_cells, mean_z, classes.to_numpy(float))
    yield "baselines", pd.DataFrame({"class_id": classes.index, "baseline_z": of_classes})
    yield "importances", pd.DataFrame({"feature": names, **stage.importances()})
    yield "pupils", profiles.pupils.reset_index()
    yield "class_profiles", classes.reset_index().melt("class_id", var_name="feature")
    metrics = [
        stages.Metric("pca_explained_variance", profiles.explained_variance, len(profiles.pupils)),
        *stages.baseline_metrics(mean_z, baselines, cells["t_concurrent_z"].to_numpy(float)),
        *stage.metrics(),
    ]
    yield "metrics", pd.DataFrame(metrics)
    if profiles.unused_traits:
        yield (
            "findings",
            pd.DataFrame({"kind": ["profile_columns_unused"], "detail": ", ".join(profiles.unused_traits)}),
        )
