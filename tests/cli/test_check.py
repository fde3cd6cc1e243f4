"""`init`, and `check` on what a user made of it."""

import re
import tomllib

import openpyxl
import pytest
from click.testing import CliRunner

from helpers import run
from staffroom.cli.app import staffroom
from staffroom.inputs.settings import Settings
from staffroom.inputs.templates import templates
from staffroom.wording import Wording


def init(folder):
    assert CliRunner().invoke(staffroom, ["init", str(folder), "--lang", "zh"]).exit_code == 0


def test_init_overwrites_nothing(tmp_path):
    for name in ("成绩表.xlsx", "Settings.toml"):
        (tmp_path / name).write_text("mine")
    init(tmp_path)
    assert [path.read_bytes() == b"mine" for path in tmp_path.iterdir()].count(True) == 2
    assert len(list(tmp_path.iterdir())) == 8


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_settings_template_shows_every_setting_in_a_form_that_works(language):
    text = templates(Wording(language))["settings.toml"].decode()
    shown = tomllib.loads("\n".join(re.findall(r"(?m)^# (\[.*|\w+ = .*)", text)))
    settings = Settings.model_validate(shown)
    for section in (settings, settings.survey, settings.risk, settings.allocation):
        assert section.model_fields_set == type(section).model_fields.keys()


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("check")
    init(folder / "data")
    book = openpyxl.load_workbook(file := folder / "data" / "成绩表.xlsx")
    for number, mark in enumerate([90, "8o", 70]):
        book.active.append(["2023秋", "期中", "", "高一1班", number, f"生{number}", mark])
    book.save(file)
    (folder / "data" / "旧.csv").write_text("姓名,班级,语文,总分\n甲,1,90,90\n", encoding="gbk")
    (folder / "data" / "课.csv").write_text("学期,班级,学科,教师\n2023秋,1,语文,甲\n,2,语文,甲", encoding="gbk")
    (folder / "tmp").mkdir()
    before = set(folder.rglob("*"))
    result = run("staffroom", "check", "--lang", "zh", cwd=folder, TMPDIR=folder / "tmp")
    return result, set(folder.rglob("*")) - before


def test_check_shows_each_sheet_and_each_problem_with_its_row_and_leaves_nothing(checked):
    result, left_behind = checked
    assert (result.returncode, left_behind) == (1, set())
    for line in (
        "成绩表.xlsx [成绩表]：成绩表（每科一列），3 个成绩",
        "注意 第 3 行：1 行的数值无法识别或不合理（如“8o”）",
        "缺少必需的内容（如 学期）",
        "跳过的列：总分",
        "错误 第 1 行：列、标题和名称都没有说明：term (学期), exam (考试)",
        "任课表.xlsx [任课表]：已跳过",
    ):
        assert line in result.stdout
