import numpy as np
import pandas as pd
import pytest

from staffroom.forest.profiles import name_group, profile_classes, profile_pupils

SUBJECTS = ["maths", "physics", "chinese", "history"]


@pytest.mark.parametrize(
    ("centre", "name"),
    [
        ([1, 1, 0.9, 0.8], "优等生"),
        ([-1, -1.2, -0.9, -1], "后进生"),
        ([0.3, 0.3, 0.1, 0.2], "中等生"),
        ([0.5, 0.5, -0.4, -0.4], "偏理科"),
        ([-0.5, -0.5, 0.4, 0.4], "偏文科"),
    ],
)
def test_a_group_is_named_from_its_centre(centre, name):
    assert name_group(dict(zip(SUBJECTS, centre, strict=True))) == name


@pytest.fixture
def traits():
    """Pupils who differ only in level, with a trait that all share and one that nobody has."""
    rng = np.random.default_rng(0)
    means = rng.normal(size=(300, 1)) + rng.normal(0, 0.1, (300, 4))
    table = pd.DataFrame(means, columns=pd.MultiIndex.from_product([["avg_z"], SUBJECTS]))
    table["residence", ""], table["spending_total", ""] = 1.0, np.nan
    return table


def test_no_group_gets_a_name_that_it_has_not_earned(traits):
    profiles = profile_pupils(traits)
    assert set(profiles.pupils["cluster_label"]) == {"优等生", "中等生", "后进生"}
    assert profiles.unused_traits == ["residence", "spending_total"]


def test_the_order_of_the_pupils_changes_nothing(traits):
    pd.testing.assert_frame_equal(profile_pupils(traits).pupils, profile_pupils(traits[::-1]).pupils)


def test_a_class_profile_holds_the_shares_of_its_groups(traits):
    pupils = profile_pupils(traits).pupils
    members = pd.DataFrame({"student_id": pupils.index, "class_id": np.where(pupils["cluster"] == 1, "top", "rest")})
    classes = profile_classes(pupils, members)
    assert (classes.loc["top", "优等生"], classes["n_students"].sum()) == (1, 300)
