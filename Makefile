PYTHON ?= python3
BIN := .venv/bin
BIOME := npx --yes @biomejs/biome@2.6.12
READY := .venv/installed

ifneq ($(wildcard ../shared/data),)
export MIRLIB_DATA ?= $(abspath ../shared/data)
endif

.PHONY: book site test lab data notebooks results benchmark lint

# For your own use: with the downloads at hand, its explorer has the whole record.
book: site
	$(BIN)/python data/make_explorer.py _build/html/_static/explorer-data.js

# For publishing: its explorer has only the shortlists.
site: $(READY)
	rm -rf _build/html
	$(BIN)/jupyter-book build . --all --warningiserror --keep-going --quiet

test: $(READY)
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadscope

lab: $(READY)
	$(BIN)/jupyter lab notebooks

data: $(READY)
	$(BIN)/mirlib fetch --everything

# `make notebooks ONLY="gstrw ncpmda"` reruns just those.
notebooks: $(READY)
	$(BIN)/python notebooks/src/_run.py $(ONLY)
	$(BIN)/python labs/make.py

results: $(READY)
	$(BIN)/python data/make_results.py
	$(BIN)/python data/make_survey.py
	$(BIN)/python data/make_patients.py
	$(BIN)/python data/make_enrichment.py
	$(BIN)/python data/make_explorer.py
	$(BIN)/python data/make_front_page.py

benchmark: $(READY)
	$(BIN)/python benchmarks/run.py

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIOME) check --error-on-warnings

$(READY): requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt -e .
	touch $@
