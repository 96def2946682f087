# Each target sets up the virtual environment if it has to.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
COMPILED ?= build/compiled
# Tests of a checkout's tools and cache, and slow ones of code that is not compiled.
NOT_OF_THE_BUILD := tools syntax/grammars lsp core/values/test_floats.py

.PHONY: demo test lint wheel compiled check clean

# Round-trip an example: what is printed must print the same again.
demo: $(VENV)/.installed
	@mkdir -p build
	$(BIN)/irtext-opt examples/csr_row_sums.mlir -o build/demo.mlir
	@cat build/demo.mlir
	$(BIN)/irtext-opt build/demo.mlir | diff build/demo.mlir -
	@echo "The second print equals the first."

# The tests start irtext-opt hundreds of times, and Python may be told not to keep bytecode.
test: $(VENV)/.installed
	$(BIN)/python -m compileall -q irtext
	$(BIN)/lit --succinct --verbose lit_tests
	$(BIN)/pytest -q -rfEs -n auto

lint: $(VENV)/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# Build the wheel, install it afresh and use it outside the checkout.
wheel: $(VENV)/.installed
	$(BIN)/python tools/check_wheel.py

# Install the compiled build afresh and test it, away from the source that Python would prefer.
# Optimizing would take most of the time.
compiled: export MYPYC_OPT_LEVEL ?= 0
compiled:
	test -x $(COMPILED)/bin/python || $(PYTHON) -m venv $(COMPILED)
	IRTEXT_COMPILE=1 $(COMPILED)/bin/pip install --quiet --disable-pip-version-check ".[dev]"
	$(COMPILED)/bin/irtext-opt --version | grep compiled
	cd $(COMPILED) && bin/lit --succinct --verbose "$(CURDIR)/lit_tests"
	cd $(COMPILED) && bin/pytest -q -rfEs -n auto "$(CURDIR)/tests" \
	  $(NOT_OF_THE_BUILD:%=--ignore "$(CURDIR)/tests/%")

# The first step of .ci/run. A test that would skip for want of LLVM's tools fails instead.
check: export IRTEXT_REQUIRE_REFERENCE = 1
check: lint demo test wheel

clean:
	rm -rf .venv build dist

$(VENV)/.installed: pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	touch $@
