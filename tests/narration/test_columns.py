"""Columns are spoken of as a person would."""

import pytest
from support import narration, refusal

from gdclips.narration.columns import Column


@pytest.mark.parametrize(
    ("header", "spoken", "amount", "phrase"),
    [
        ("Hours", "", 1, "each extra hour"),
        ("Hours", "hours of study", 1, "each extra hour of study"),
        ("Study (h)", "", 1, "each extra hour of study"),
        ("StudyHours", "", 1, "each extra hour of study"),
        ("hours_studied", "", 10, "each extra 10 hours studied"),
        ("Weight [kg]", "", 1, "each extra kg of weight"),
        ("Ads ($1000)", "advertising", 10, "each extra $10,000 of advertising"),
        ("Humidity (%)", "", 1, "each extra percentage point of humidity"),
        ("Humidity (%)", "", 10, "each extra 10 percentage points of humidity"),
        ("GPA", "", 1, "each extra unit of GPA"),
    ],
)
def test_a_step_along_x(header, spoken, amount, phrase):
    assert Column.of(header, spoken).each_extra(amount, "en") == phrase


@pytest.mark.parametrize(
    ("header", "amount"),
    [("Price ($1000)", "−$30,000"), ("Rate (%)", "−30%"), ("薪资（万元）", "−30 万元"), ("y", "−30")],
)
def test_an_amount_has_the_unit_in_the_headers_brackets(header, amount):
    assert Column.of(header).amount(-30) == amount


def test_a_change_in_a_percentage_is_in_points(tmp_path):
    (tmp_path / "t.csv").write_text("Hours,Score (%)\n1,50\n2,61\n3,71\n4,80\n")
    assert "by about 10 percentage points" in narration("linear_regression", data=tmp_path / "t.csv")["meaning"]
    assert "10 个百分点" in narration("linear_regression", data=tmp_path / "t.csv", lang="zh")["meaning"]


@pytest.mark.parametrize(
    ("header", "question", "meaning"),
    [
        ("Hours,Score", "用 hours 来预测 score。", "，hours 每增加 1，score 平均"),
        ("时长,分数", "用时长来预测分数。", "，时长每增加 1，分数平均"),
    ],
)
def test_chinese_leaves_a_space_only_beside_a_latin_name(tmp_path, header, question, meaning):
    (tmp_path / "t.csv").write_text(f"{header}\n1,50\n2,61\n3,71\n4,80\n", encoding="utf-8")
    said = narration("linear_regression", data=tmp_path / "t.csv", lang="zh")
    assert question in said["question"]
    assert meaning in said["meaning"]


def test_the_users_own_names_are_spoken(tmp_path):
    (tmp_path / "t.csv").write_text("hrs,sc\n1,52\n2,61\n3,68\n4,80\n")
    said = narration("batch_size", data=tmp_path / "t.csv", x_name="hours of study", y_name="the exam score")
    assert "the exam score from hours of study" in said["question"]
    assert "--x-name is for your own table" in refusal("script", "batch_size", "--x-name", "hours")
