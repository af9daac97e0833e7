PYTHON ?= python3
VENV ?= .venv
BENCH ?= scenes
BIN := $(VENV)/bin
LAYERS := protocol world entity plugins server
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
# A strict editable install links each file, so that mypy and editors can follow the namespace.
EDITABLE := --config-settings editable_mode=strict --editable

.PHONY: run demo test image-test kernels lint bench fuzz crash-test soak experiments tables reference clean FORCE

run: $(VENV)/installed
	@exec $(BIN)/wildrock serve $(ARGS)

demo: $(VENV)/installed
	@exec $(BIN)/wildrock demo $(ARGS)

# Three at a time suits two cores, since the end-to-end tests spend a third of their time waiting.
test: kernels
	$(BIN)/python -m pytest --numprocesses 3 --dist worksteal $(ARGS)

# As the tests use them. Otherwise each test process would compile its own.
kernels: $(VENV)/installed $(VENV)/tools
	NUMBA_BOUNDSCHECK=1 $(BIN)/python -c 'from wildrock.server.process.warm_up import warm_up; warm_up()'

lint: $(VENV)/installed $(VENV)/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/installed $(VENV)/tools
	$(BIN)/python -m tests.benchmarks.$(BENCH) $(ARGS)

fuzz: $(VENV)/installed $(VENV)/tools
	$(INSTALL) $(EDITABLE) '.[fuzz]'
	$(BIN)/python -m tests.fuzz $(ARGS)

crash-test: $(VENV)/installed $(VENV)/tools
	$(BIN)/python -m tests.crashes $(ARGS)

soak: $(VENV)/installed $(VENV)/tools
	$(BIN)/python -m tests.soak $(ARGS)

experiments: $(VENV)/installed
	$(INSTALL) $(EDITABLE) '.[plots]'
	$(BIN)/python -m tests.experiments $(ARGS)

image-test: $(VENV)/installed $(VENV)/tools
	$(BIN)/python -m pytest -s tests/image/owner_stories.py $(ARGS)

tables: $(VENV)/installed
	$(BIN)/python -m wildrock.world.tables.generate
	$(BIN)/python -m wildrock.world.upgrade.generate

reference: $(VENV)/installed
	$(BIN)/python -m wildrock.entity.reference docs
	$(BIN)/python -m wildrock.plugins.addons.reference docs

clean:
	rm -rf $(VENV) build dist *.egg-info

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml constraints.txt $(VENV)/files
	$(INSTALL) $(EDITABLE) .
	@touch $@

$(VENV)/tools: pyproject.toml constraints.txt | $(VENV)/installed
	$(INSTALL) $(EDITABLE) '.[dev]'
	@touch $@

# Rewritten only when a source file is added or removed, which the install must then learn of.
$(VENV)/files: FORCE | $(BIN)/python
	@find $(LAYERS) -type f -not -path '*/__pycache__/*' | sort > $@.now
	@if cmp -s $@.now $@ && test -d build; then rm $@.now; else mv $@.now $@; fi
