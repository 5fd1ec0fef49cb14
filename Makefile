# Building and testing need only Go and make. Linting, and the tests with a
# real deck, axe-core and other browsers, also need npm.

ADDR ?=
# SITE_URL is where dist/site/ will be published. The preview of a pasted link needs it for its picture.
SITE_URL ?=
# WASMTIDY=false leaves the WebAssembly as Go links it: slower, but what a debugger or a new Go expects.
WASMTIDY ?= true
SYSTEMS ?= linux/amd64 linux/arm64 darwin/arm64 darwin/amd64 windows/amd64
PYTHON ?= python3
GOLANGCI_VERSION := v2.15.0
GOLANGCI := .tools/$(GOLANGCI_VERSION)/golangci-lint

.PHONY: run build dist release wheel test test-python test-long test-extra lint lint-python format bench clean

run: build ## Build the page and serve it on this computer
	bin/fieldlab serve $(if $(ADDR),--addr $(ADDR)) web

build: ## Build the page into web/, and the command line as bin/fieldlab
	go build -o bin/fieldlab ./cmd/fieldlab
	go run ./internal/build/site -wasmtidy=$(WASMTIDY)

dist: ## Write dist/site/, the one-file dist/fieldlab.html, and the module dist/fieldlab.mjs
	go run ./internal/build/site -wasmtidy=$(WASMTIDY) -dist dist -address "$(SITE_URL)"

release: dist ## Write an archive for each of SYSTEMS into dist/, with the command and the page
	GOFLAGS="$$GOFLAGS -trimpath" go run ./internal/build/site -release dist $(SYSTEMS)

wheel: build ## Write the Python package's wheel for each of SYSTEMS into dist/
	GOFLAGS="$$GOFLAGS -trimpath" go run ./internal/build/site -wheel dist $(SYSTEMS)

# The browser tests run by themselves, because software GL needs the cores. They
# are never cached: Go cannot see what a browser reads.
test: build ## Run every test; FIELDLAB_CHROME names a browser that is not on PATH
	go test -timeout 30m $$(go list ./... | grep -v /e2e)
	go test -timeout 30m -count=1 -v ./e2e
	$(MAKE) -o build test-python

# The package is tested as users get it: pip installs its wheel outside the checkout.
test-python: build
	@if $(PYTHON) -c 'import pip, pytest, sklearn, pandas, gymnasium, nbclient, ipykernel' 2>/dev/null; then \
		dir=$$(mktemp -d) && trap 'rm -rf "$$dir"' EXIT && go run ./internal/build/site -wheel "$$dir" && \
		$(PYTHON) -m pip install -q --no-index --no-deps --target "$$dir/site" "$$dir"/*.whl && \
		PYTHONPATH="$$dir/site" $(PYTHON) -B -m pytest -q -p no:cacheprovider python/tests; \
	else \
		echo "The Python tests are skipped: $(PYTHON) needs pip, pytest, scikit-learn, pandas, gymnasium, nbclient and ipykernel."; test -z "$$FIELDLAB_NEEDS_PYTHON"; \
	fi

lint-python: ## Lint the Python package and check its types; it needs ruff and mypy
	$(PYTHON) -m ruff check --no-cache .
	$(PYTHON) -m ruff format --no-cache --check python examples/*.py
	$(PYTHON) -m mypy --cache-dir /dev/null

# A package takes part by declaring flag.Bool("long", …) or flag.Bool("tables", …) in a test.
declaring = $(sort $(dir $(shell grep -rl --include='*_test.go' 'flag\.Bool."$(1)"' ./cmd ./e2e ./internal ./render ./sim)))

test-long: build ## The tests that take minutes: very long runs, and the tables of the docs
	go test -timeout 4h -count=1 $(call declaring,long) -long
	go test -timeout 4h -count=1 $(call declaring,tables) -tables
	go test -timeout 30m -count=1 -v -tags extra -run ExtraQuarto ./e2e -embeds 20

test-extra: build node_modules/.package-lock.json ## The tests that need npm, Quarto, Firefox or WebKit
	go test -timeout 30m -count=1 -v -tags extra -run '^TestExtra' ./e2e

lint: $(GOLANGCI) node_modules/.package-lock.json ## Lint Go, TypeScript and CSS, and check types
	$(GOLANGCI) run --build-tags extra,bench ./...
	GOOS=js GOARCH=wasm $(GOLANGCI) run ./cmd/wasm ./cmd/worker
	npx biome ci --error-on-warnings .
	npx tsc

format: node_modules/.package-lock.json
	gofmt -w cmd e2e internal render sim
	npx biome check --write .

bench: build ## Measure the figures of docs/performance.md; keep the machine otherwise idle
	go test -timeout 60m -count=1 -v -tags bench -run '^TestBench' ./e2e

clean:
	rm -rf bin dist web/build web/guide web/manual web/preview.png web/wasm_exec.js web/fieldlab.html web/fieldlab.mjs web/module.html web/NOTICES.txt

$(GOLANGCI):
	GOBIN=$(abspath $(dir $@)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
