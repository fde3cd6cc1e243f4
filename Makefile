PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint accuracy speed dictionary dashboard

demo: .venv/installed
	$(BIN)/staffroom demo

test: .venv/installed
	$(BIN)/pytest -n auto --dist loadfile

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/sqlfluff lint dbt_project

accuracy: .venv/installed
	$(BIN)/python benchmarks/accuracy.py
	$(BIN)/python benchmarks/backtests.py

speed: .venv/installed
	$(BIN)/python benchmarks/speed.py
	$(BIN)/python benchmarks/allocation.py
	$(BIN)/python benchmarks/teacher_model.py

dictionary: .venv/installed
	$(BIN)/python docs/make_dictionary.py

dashboard: .venv/installed
	$(BIN)/python reports/superset/bundle.py

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@
