PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest --dist worksteal
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e

.PHONY: run install test test-slow lint bench spec pin messages

run: .venv/run.installed
	$(BIN)/whist-api serve $(ARGS)

install: .venv/compiled

test: install
	$(PYTEST) -n 2 -m "not slow" --ignore tests/browser --ignore tests/live $(ARGS)

# Faults on live servers, the browser and generated clients. A test that lacks its tool skips.
# The live ones run apart, because their shared servers poll the database even when idle. They mostly
# wait, so it takes four at a time to keep two cores busy.
.PHONY: test-live test-heavy
test-slow: test-live test-heavy

test-live: install
	$(PYTEST) -n 4 tests/live $(ARGS)

test-heavy: install $(if $(shell command -v npm),tests/node/node_modules)
	$(PYTEST) -n 3 -m slow --ignore tests/live $(ARGS)

lint: .venv/test.installed .venv/lint.installed tests/node/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	npm run --silent lint --prefix tests/node

# Builds the image and installs the package afresh. It needs root, debootstrap and micromamba.
.PHONY: test-deploy deploy-tools
test-deploy: .venv/test.installed deploy-tools
	$(BIN)/pytest -n 3 --dist loadfile tests/deploy/installed $(ARGS)

deploy-tools: .venv/tools/bin/kube-apiserver

.venv/tools/bin/kube-apiserver: | $(BIN)/pip
	micromamba create --yes --quiet --prefix $(CURDIR)/.venv/tools --channel conda-forge \
		buildah=1.43 netavark kubernetes-client=1.34 kubernetes-server=1.34 etcd=3.4

bench: install .venv/bench.installed tests/bench/peer/node_modules
	$(BIN)/python -m tests.bench $(ARGS)

spec: .venv/run.installed
	$(BIN)/whist-api spec > openapi/openapi.json

# Collects the English into templates, and brings every catalogue up to date with them.
# `make messages NEW=fr` also begins a language.
LOCALE := whist_api/locale
DOMAINS := $(basename $(notdir $(wildcard $(LOCALE)/*.cfg)))
messages: $(DOMAINS:%=messages-%)

messages-%: .venv/run.installed
	$(BIN)/pybabel -q extract -F $(LOCALE)/$*.cfg -o $(LOCALE)/$*.pot --project whist-api \
		--add-comments Translators: --add-location file --header-comment "# Whist" whist_api
	$(if $(NEW),test -e $(LOCALE)/$(NEW)/LC_MESSAGES/$*.po || \
		$(BIN)/pybabel init -D $* -i $(LOCALE)/$*.pot -d $(LOCALE) -l $(NEW))
	$(if $(NEW)$(wildcard $(LOCALE)/*/LC_MESSAGES/$*.po),$(BIN)/pybabel update -D $* \
		-i $(LOCALE)/$*.pot -d $(LOCALE) --ignore-obsolete --ignore-pot-creation-date)

pin: .venv/test.installed
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --all-extras --no-header \
		--no-annotate pyproject.toml -o constraints.txt

%/node_modules: %/package-lock.json
	npm ci --silent --prefix $*
	@touch $@

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/run.installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) .
	@touch $@

# Hard's machine code and Python's bytecode are made once here, and not by each test process.
.venv/compiled: .venv/test.installed $(shell find whist_api -name '*.py')
	$(BIN)/python -m compileall -q whist_api
	$(BIN)/python -c 'from whist_api import bots; bots.warm_up()'
	@touch $@

.venv/%.installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) '.[$*]'
	@touch $@
