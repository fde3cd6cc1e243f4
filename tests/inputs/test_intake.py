import pytest

from staffroom.inputs.intake import read_inputs, reading_ahead
from staffroom.inputs.settings import read_settings
from staffroom.warehouse.paths import BuildPaths


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("settings.toml", '[columns.students]\nstudent_id = "编码甲"'),
        ("column_aliases.csv", "kind,column_name,aliases\nany,student_id,编码甲\nany,class_name,班级"),
    ],
)
def test_what_is_edited_while_the_build_starts_still_shapes_the_reading(tmp_path, name, content):
    paths = BuildPaths(tmp_path / "data", tmp_path / "w.duckdb")
    paths.data.mkdir()
    (paths.data / "list.csv").write_text("编码甲,班级\n1,高一1班\n", encoding="utf_8")
    with reading_ahead(paths):
        (paths.data / name).write_text(content, encoding="utf_8")
        [file] = read_inputs(paths, {entry.name: entry.content for entry in read_settings(paths.data)})
    assert (file.kind, file.rows_read) == ("students", 1)
