"""The survey's own rules, on cells as staging hands them over. test_builds.py takes files through the graph."""

import numpy as np
import pandas as pd
import pytest

from helpers import ROOT
from staffroom.demo.survey import simulate_survey
from staffroom.risk.outputs import UnusableError
from staffroom.risk.settings import SurveySettings
from staffroom.risk.survey import fit_survey
from staffroom.risk.survey_table import Survey

PATTERNS = pd.read_csv(ROOT / "seeds/survey_patterns.csv").set_index("role")["pattern"].to_dict()
MEANINGS = {"是": "yes", "否": "no", "1": "yes", "0": "no", "yes": "yes", "no": "no"}
CLEAN = simulate_survey(1, 200, 20)
FAILED = CLEAN["是否挂科"]


def fitted(table, outcome="是否挂科", **settings):
    cells = table.astype(str).fillna("")
    cells.index = pd.MultiIndex.from_product([[1], range(2, len(cells) + 2)], names=["file_id", "file_row"])
    text = pd.Series({spelling: spelling for spelling in cells.stack() if spelling})
    spellings = pd.DataFrame(
        {"text": text, "id": text, "number": pd.to_numeric(text, errors="coerce"), "meaning": text.map(MEANINGS)}
    )
    outputs = list(fit_survey(Survey(cells, spellings, PATTERNS, SurveySettings(file="", outcome=outcome, **settings))))
    return {name: pd.concat(table for kind, table in outputs if kind == name) for name in dict(outputs)}


@pytest.fixture(scope="module")
def clean():
    return fitted(CLEAN)


@pytest.mark.parametrize(
    ("answers", "outcome"),
    [
        ({"是": "1", "否": "0"}, "结果"),
        ({"是": "挂科", "否": "未挂科"}, "结果"),
        ({"是": "1", "否": "2"}, "结果 = 1"),
        ({"是": "45", "否": "60"}, "结果＜60"),
        ({"是": "Dropout", "否": "Graduate"}, "结果 != 'graduate'"),
    ],
)
def test_any_way_of_stating_the_outcome_gives_the_same_risks(clean, answers, outcome):
    table = CLEAN.drop(columns="是否挂科").assign(结果=FAILED.map(answers))
    pd.testing.assert_frame_equal(fitted(table, outcome)["scores"], clean["scores"])


def test_totals_and_notes_at_the_foot_are_no_students(clean):
    footer = [
        {"序号": "合 计", "是否挂科": "57"},
        {"学号": "平均值：", "第二课堂成绩": "71.5"},
        {"序号": "注：按学号排列"},
    ]
    outputs = fitted(pd.concat([CLEAN.astype(str), pd.DataFrame(footer)]))
    pd.testing.assert_frame_equal(outputs["scores"], clean["scores"])


def test_a_last_student_whose_answer_is_average_stays():
    table = pd.DataFrame({"self rating": np.resize(["good", "average"], len(CLEAN)), **CLEAN})
    assert len(fitted(table)["scores"]) == len(CLEAN)


def test_names_ids_and_the_tools_notes_are_never_predictors(clean):
    rng = np.random.default_rng(1)
    notes = {
        "1、您的姓名：": rng.choice(["王伟", "李娜", "张敏"], len(CLEAN)),
        "来自IP": rng.choice(["10.0.0.1(黑龙江)", "10.0.0.2(吉林)"], len(CLEAN)),
        "来源": rng.choice(["微信", "链接"], len(CLEAN)),
        "RespondentID": rng.integers(0, 5000, len(CLEAN)),
        "卡": 202300000 + rng.permutation(len(CLEAN)) * 977,
        "建议": [f"text {n}" for n in range(len(CLEAN))],
    }
    pd.testing.assert_frame_equal(fitted(CLEAN.assign(**notes))["scores"], clean["scores"])
    assert not clean["coefficients"]["term"].str.contains("序号|所用时间|学号").any()


def test_sex_origin_and_relationships_are_coefficients_but_never_reasons():
    risky = (FAILED == "是").to_numpy() ^ (np.random.default_rng(2).random((3, len(CLEAN))) < 0.25)
    table = CLEAN.assign(
        Q7=np.where(risky[0], "男生", "女生"),
        是否恋爱=np.where(risky[1], "是", "否"),
        社团=np.where(risky[2], "甲", "乙"),
    )
    outputs = fitted(table, private="社团")
    assert {"Q7=男生", "是否恋爱=是", "社团=甲"} <= set(outputs["coefficients"].query("p_value < 0.01")["term"])
    said = " ".join(outputs["scores"]["reasons_zh"])
    assert "是否逃课：是" in said
    assert not any(word in said for word in ("性别", "Q7", "恋爱", "生源", "社团"))


def test_no_row_is_scored_by_a_model_that_has_seen_it_or_its_copy():
    rng = np.random.default_rng(3)
    noise = pd.DataFrame(rng.normal(size=(120, 30)).round(2)).add_prefix("题").assign(是否挂科=rng.integers(0, 2, 120))
    figures = fitted(pd.concat([noise] * 3))["metrics"].set_index(["model", "metric"])["value"]
    assert figures["sieve", "in_sample_auc"] > 0.78
    assert max(figures["sieve", "auc"], figures["additive", "auc"]) < 0.65


@pytest.mark.parametrize(
    ("changes", "settings", "kind"),
    [
        ({"是否挂科": "否"}, {}, "risk_one_class"),
        ({"是否挂科": ["是"] * 4 + ["否"] * 216}, {}, "risk_too_few_events"),
        ({"门数": np.where(FAILED == "是", np.arange(220) % 3 + 1, 0)}, {}, "survey_giveaway"),
        ({"科目": np.where(FAILED == "是", np.array(["高数", "英语"] * 110), "")}, {}, "survey_giveaway"),
        ({"是否及格": FAILED}, {"outcome": "是否及格"}, "survey_outcome_reversed"),
        ({"是否挂科": FAILED.map({"是": "1", "否": "2"})}, {}, "survey_outcome_unreadable"),
        ({"是否逃课": CLEAN["是否逃课"].where(FAILED != "")}, {}, "survey_answers_absent"),
        ({}, {"outcome": "成绩差"}, "survey_column_unknown"),
        ({}, {"outcome": "是否挂科 < 是"}, "survey_rule_unreadable"),
        ({}, {"smooth": "专业"}, "survey_smooth_not_numeric"),
    ],
)
def test_what_cannot_be_modelled_gets_a_message(changes, settings, kind):
    with pytest.raises(UnusableError, match=kind):
        fitted(CLEAN.assign(**changes), **settings)


def test_a_count_of_failed_courses_is_not_taken_for_yes_and_no():
    counts = FAILED.map({"是": "1", "否": "0"}).mask(CLEAN.index < 8, "2")
    with pytest.raises(UnusableError, match="survey_outcome_unreadable"):
        fitted(CLEAN.assign(是否挂科=counts))


def test_failures_that_are_all_one_students_get_a_message():
    with pytest.raises(UnusableError, match="risk_too_few_pupils"):
        fitted(CLEAN.assign(学号=CLEAN["学号"].mask(FAILED == "是", "1")))


def test_questions_as_wenjuanxing_words_them_keep_the_id_and_keep_sex_and_partners_out_of_reasons():
    risky = (FAILED == "是").to_numpy() ^ (np.random.default_rng(4).random((4, len(CLEAN))) < 0.25)
    answers = {
        "3、您是": np.where(risky[0], "A.男", "B.女"),
        "4、您有男/女朋友吗？": np.where(risky[1], "是", "否"),
        "5、课余活动？": np.where(risky[2], "游戏┋运动", ["运动", "阅读┋其他〖睡觉〗"] * 110),
        "Hours on the phone a day": np.where(risky[3], "6", "2"),
        "补考次数": np.resize(["0", "1", "2"] * 5 + ["3以上"], len(CLEAN)),
    }
    outputs = fitted(CLEAN.rename(columns={"学号": "2、您的学号是？"}).assign(**answers))
    assert outputs["scores"]["student_id"].tolist() == CLEAN["学号"].tolist()
    assert "补考次数=3以上" in outputs["coefficients"]["term"].tolist()
    said = " ".join(outputs["scores"]["reasons_zh"])
    assert all(words in said for words in (" 课余活动(游戏)：√", "phone"))
    assert not any(word in said for word in ("男", "女"))


def test_wenjuanxings_codes_for_no_answer_are_blanks():
    table = CLEAN.assign(提交答卷时间="今天", 是否挂科=FAILED.map({"是": "1", "否": "2", "": ""}))
    table["第二课堂成绩"] = table["第二课堂成绩"].astype(str).mask(table.index % 9 == 0, "")
    coded, blank = (fitted(one, "是否挂科 = 1")["scores"] for one in (table.replace("", "-3"), table))
    pd.testing.assert_frame_equal(coded, blank)


def test_a_point_groups_thousands_where_the_comma_is_the_decimal_mark():
    cells = pd.DataFrame({"生活费": ["1.306,5", "1.206", "900"]})
    spellings = pd.DataFrame({"text": cells["生活费"], "number": [1306.5, 1.206, 900], "meaning": None})
    survey = Survey(cells, spellings.set_index(cells["生活费"]), PATTERNS, SurveySettings(file="", outcome=""))
    assert survey.predictors([], np.ones(3, dtype=bool))["生活费"].tolist() == [1306.5, 1206, 900]


def test_a_broken_pattern_and_a_file_with_no_rows_get_messages():
    with pytest.raises(UnusableError, match="survey_pattern_unreadable"):
        Survey(CLEAN, pd.DataFrame(), {"sex": "(男"}, SurveySettings(file="", outcome=""))
    with pytest.raises(UnusableError, match="risk_one_class"):
        fitted(CLEAN[:0])
