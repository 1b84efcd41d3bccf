PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: install demo test lint

install: .venv/installed

demo: install
	$(BIN)/agent4poi recommend --demo "quiet place to work on my laptop" --when "Monday 10:00" --top 3
	$(BIN)/agent4poi recommend --demo "birthday dinner" --when "Friday 19:30" --with friends --party 4 --top 3

# One thread for each process: more of them only fight over the cores.
test: export OMP_NUM_THREADS = 1
# Reordering would put files of a few long tests last, where the other process has nothing to do.
test: install
	$(BIN)/python -m pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@
