PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test lint bench soak mutants books pictures texts install uninstall image test-vm test-pi test-windows wheels

run: $(VENV)/.has-run
	$(BIN)/nimatron

test: $(VENV)/.has-test
	$(BIN)/pytest -q -n auto

lint: $(VENV)/.has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench soak: $(VENV)/.has-test
	$(BIN)/python -m tools.$@

mutants: $(VENV)/.has-mutants
	$(BIN)/python -m tools.mutants $(or $(MUTANTS),100)

books: $(VENV)/.has-tools
	$(BIN)/python -m tools.build_books

pictures: $(VENV)/.has-tools
	$(BIN)/python -m tools.pictures
	$(BIN)/python -m tools.staff_pictures

texts: $(VENV)/.has-tools
	$(BIN)/python -m tools.settings_pages
	$(BIN)/python -m tools.catalogues
	$(BIN)/python -m tools.language_table

install uninstall:
	@sh tools/pi.sh $@

image:
	@sh tools/image.sh "$(FROM)" $(SDM)

test-vm: $(VENV)/.has-test
	$(BIN)/pytest -v -s tools/vm $(if $(ONLY),-k "$(ONLY)")

test-pi: $(VENV)/.has-test
	$(BIN)/pytest -v -s tools/boards $(if $(ONLY),-k "$(ONLY)")

test-windows: $(VENV)/.has-tools
	$(BIN)/python -m tools.windows $(ARGS)

wheels: $(VENV)/.has-tools
	$(BIN)/python -m tools.wheels

# A Pi takes lgpio and spidev from apt, so there the venv must see the system's packages.
$(BIN)/pip:
	@[ "$$(getconf LONG_BIT 2> /dev/null)" != 32 ] || { echo "This system is 32-bit, and Nimatron needs a 64-bit one. On a Pi, write Raspberry Pi OS (64-bit) to the card with Raspberry Pi Imager." >&2; exit 1; }
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Nimatron needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(if $(wildcard /etc/rpi-issue),--system-site-packages) $(VENV)

$(VENV)/.has-run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q --disable-pip-version-check --prefer-binary -e .
	@touch $@

$(VENV)/.has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q --disable-pip-version-check --prefer-binary -e '.[$*]'
	@touch $@
