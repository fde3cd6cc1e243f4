import csv
import io
import json
import shutil

import duckdb
import openpyxl
import pytest
from click.testing import CliRunner

from helpers import read_folder, run
from staffroom.cli.app import staffroom
from staffroom.cli.lookup import find_class
from staffroom.demo.files import write_demo
from staffroom.inputs.settings import Settings
from staffroom.wording import UserError


@pytest.fixture
def ask(demo, tmp_path, monkeypatch):
    shutil.copy(demo.file, tmp_path)
    monkeypatch.chdir(tmp_path)
    return lambda *arguments, lang="en_US": CliRunner(
        env={"LC_ALL": lang, "STAFFROOM_LANG": None, "STAFFROOM_DB": None}
    ).invoke(staffroom, arguments, catch_exceptions=False)


def test_the_demo_prints_a_ranking_and_a_next_command_that_works(demo, ask):
    assert "Verdict:" in demo.result.stdout
    assert ask(*demo.result.stdout.split("Try another: staffroom ")[1].split()).exit_code == 0
    assert (demo.folder / "data/demo/_truth/teacher_effects.csv").exists()


def test_the_table_names_each_candidate_with_id_and_interval_in_the_locales_language(ask):
    rows = json.loads(ask("replace", "东高三5班", "maths", "--format", "json").stdout)
    table = ask("replace", "东-高三(05)", "数学", lang="zh_CN.UTF-8").stdout
    assert "结论" in table
    for row in rows:
        [line] = [
            line
            for line in table.splitlines()
            if f"{row['candidate_name']} {row['candidate_id']}" in line and "[" in line
        ]
        assert f"[{row['contribution_low']:+z.2f}, {row['contribution_high']:+z.2f}]" in line
    assert (
        len(list(csv.DictReader(io.StringIO(ask("replace", "24305", "数学", "--format", "csv", "--top", "3").stdout))))
        == 3
    )


def test_a_class_without_a_teacher_says_what_is_missing(ask):
    assert "No teacher is listed" in ask("replace", "东高二1班", "政治").stdout
    assert "likely a placeholder" in " ".join(ask("issues").stdout.split())


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["高三1班", "数学"], "东-高三(01) [24301], 西-高三(01) [24311]"),
        (["东高三55班", "数学"], "东-高三(05)"),
        (["高三5班", "数字"], "数学"),
        (["'; drop table schools; --", "数学"], "There is no current class"),
        (["高三5班", "数学", "--school", "dem"], "Nearest: demo"),
        (["高三5班", "数学", "--db", "absent.duckdb"], "staffroom build"),
        (["高三5班", "数学", "--db", __file__], "not a Staffroom warehouse"),
    ],
)
def test_what_cannot_be_found_lists_what_can(ask, arguments, advice):
    result = ask("replace", *arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert advice in result.stderr


def test_a_class_in_several_schools_asks_for_the_school():
    classes = [{"school_id": s, "class_id": "1", "class_name": "5班", "grade": "高三", "campus": None} for s in "ab"]
    assert find_class("高三(05)", classes[:1]) == classes[0]
    with pytest.raises(UserError, match="several_schools"):
        find_class("高三(05)", classes)


def test_a_name_stays_text_in_every_format(ask, tmp_path):
    name = "=1+1[red]\x1b[2J"
    with duckdb.connect(tmp_path / "warehouse.duckdb") as session:
        session.execute("update replacement_rankings set candidate_name = ?", [name])
    question = ("replace", "高三5班", "数学")
    assert "=1+1[red] [2J" in ask(*question).stdout
    assert next(csv.DictReader(io.StringIO(ask(*question, "--format", "csv").stdout)))["candidate_name"] == f"'{name}"
    ask(*question, "--format", "xlsx", "--lang", "zh")
    [workbook] = (tmp_path / "reports").glob("*.xlsx")
    heading, cell = openpyxl.load_workbook(workbook).active["D"][:2]
    assert (heading.value, cell.data_type, cell.value[:4]) == ("候选教师", "s", "=1+1")


def test_a_query_imports_neither_pandas_nor_dbt(demo):
    imports = run("python", "-X", "importtime", "-m", "staffroom", "replace", "高三5班", "数学", cwd=demo.folder)
    modules = {line.split("|")[-1].strip() for line in imports.stderr.splitlines()}
    assert "duckdb" in modules
    assert not modules & {"pandas", "dbt", "scipy"}


def test_the_demo_overwrites_neither_real_files_nor_a_real_warehouse(ask, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "scores.csv").write_text("real")
    assert "holds other files" in ask("demo").stderr
    assert [path.name for path in (tmp_path / "data").iterdir()] == ["scores.csv"]

    with duckdb.connect(tmp_path / "warehouse.duckdb") as session:
        session.execute("update input_files set file = 'staffing.csv' where kind = 'staffing'")
    assert "holds real data" in ask("demo", "elsewhere").stderr
    assert not (tmp_path / "elsewhere").exists()


def test_a_second_demo_replaces_its_own_files_but_not_one_that_was_filled_with_real_rows(demo, tmp_path):
    data = shutil.copytree(demo.folder / "data", tmp_path / "data")
    (data / "demo").rename(data / "demo-002")
    write_demo(data, 1, seed=2)
    assert not (data / "demo-002").exists()
    (data / "demo/scores.csv").write_text("real")
    with pytest.raises(UserError, match="folder_in_use"):
        write_demo(data, 1, seed=2)
    assert (data / "demo/scores.csv").read_text() == "real"
    assert (data / "demo/teaching.csv").exists()


def test_the_explanation_adds_up_to_the_ranked_figure(ask):
    first = json.loads(ask("replace", "高三5班", "数学", "--format", "json").stdout)[0]
    lines = json.loads(ask("explain", first["candidate_id"].lower(), "--format", "json").stdout)
    *classes, adjustment = lines
    total = sum(line["weight"] * (line["actual_z"] - line["expected_z"]) for line in classes) + adjustment["part"]
    assert total == pytest.approx(first["contribution"], abs=2e-5)
    assert abs(adjustment["part"]) < 0.01
    assert 0.3 < sum(line["weight"] for line in classes) < 1
    assert f"{first['contribution']:+.3f}" in ask("explain", first["candidate_id"], "--subject", "maths").stdout


def test_a_shared_name_asks_for_the_id_and_a_newcomer_is_taken_to_be_average(ask):
    assert "Give the id of one" in ask("explain", "王老师").stderr
    assert "taken to be average" in ask("explain", "新老师").stdout


def test_the_ranking_says_what_the_backtest_shows(ask):
    assert "so the ranking beats chance here" in ask("replace", "高三5班", "数学").stdout


@pytest.mark.parametrize(
    "question", [["replace", "高三5班", "数学", "--method", "forest"], ["explain", "T021"], ["issues"]]
)
def test_every_answer_can_be_a_workbook(ask, tmp_path, question):
    ask(*question, "--output", "answer.xlsx", "--lang", "zh")
    rows = json.loads(ask(*question, "--format", "json").stdout)
    assert openpyxl.load_workbook(tmp_path / "answer.xlsx").active.max_row == len(rows) + 1


@pytest.mark.parametrize("form", ["csv", "xlsx"])
@pytest.mark.parametrize(
    "question",
    ["replace 高三5班 数学", "explain T021", "cover T020", "risk", "allocation", "allocation --plan", "issues"],
)
def test_an_answer_saved_in_the_data_folder_is_no_input(ask, tmp_path, question, form):
    ask(*question.split(), "-o", f"data/2024秋.{form}")
    [file] = read_folder(duckdb.connect(), tmp_path / "data", tmp_path / "landing", Settings())
    assert file.problem == "own_output"


def test_the_papers_table_has_the_groups_and_puts_the_newcomer_last(ask):
    lines = ask("replace", "高三5班", "数学", "--method", "forest", "--lang", "zh").stdout.splitlines()
    assert "中等生" in lines[1]
    assert "新老师" in [line for line in lines if "老师" in line][-1]
