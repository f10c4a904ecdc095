BUF  = go tool -modfile=tools/buf/go.mod buf
LINT = go tool -modfile=tools/lint/go.mod golangci-lint
# The Python that has grpcio.
PYTHON ?= /usr/bin/python3
VERSION ?= $(shell git describe --tags --always --dirty)
# The commit whose API must keep working.
RELEASED = af2db96
GENERATED = '*.pb.go' '*.pb.gw.go' 'gateway/openapi/*.json'

.PHONY: test-race test-manual
.PHONY: build test test-compose test-memory test-deploy test-browser test-examples test-dist test-nginx test-languages test-windows
.PHONY: bench fuzz lint lint-scripts generate check-generated check-breaking python-stubs api-client dist test-swarm

build: ## the binaries, in bin/
	go build -o bin/ ./cmd/...

test:
	go test ./...

# These packages only compute, and start no goroutine. The race detector would just slow them down.
SERIAL = /(export|services|solver|internal/text.*)$$
test-race: ## the same tests, under the race detector where it has something to see
	go test $$(go list ./... | grep -E '$(SERIAL)')
	go test -race -timeout 30m $$(go list ./... | grep -vE '$(SERIAL)')

test-compose: ## the real compose file; needs Docker, and for the judge's image root and debootstrap
	go test -count=1 -timeout 30m -tags compose -run Compose -v ./tests/deploy

test-swarm: ## deploy/stack.yml on three engines; needs Linux, root and dockerd
	go test -count=1 -timeout 30m -tags swarm -run Swarm -v ./tests/deploy

test-memory: ## peak memory under floods; needs Linux and GNU time
	go test -count=1 -tags memory -run Memory -v ./tests/api

test-languages: ## judge on real sources; needs every language's compiler
	go test -count=1 -timeout 30m -parallel 2 -tags languages -run Language -v ./tests/judge

test-windows: ## the Windows binary under Wine; needs wine and MinGW
	go test -count=1 -tags wine -run Wine -v ./tests/command

test-nginx: ## deploy/nginx.conf in front of the system; needs nginx
	go test -count=1 -tags nginx -run Nginx -v ./tests/deploy

test-deploy: ## the Kubernetes manifests against the API's types
	cd tools/kubecheck && go test -count=1 ./...

test-browser: ## the playground and the API docs; needs Chromium
	go test -count=1 -timeout 30m -tags browser -v ./gateway/web

test-examples: python-stubs api-client ## the Python and Node clients, and one made from OpenAPI 3
	PYTHON=$(PYTHON) go test -count=1 -tags examples -run OtherLanguages -v ./tests/api

test-manual: ## the commands that the manual shows; needs Linux, curl and Python
	go test -count=1 -timeout 20m -tags manual -v ./tests/manual

test-dist: dist ## the archives; needs Linux
	VERSION=$(VERSION) go test -count=1 -tags dist -run Dist -v ./tests/deploy

bench: ## the figures of docs/performance.md; needs Linux, GNU time, g++, Python, Java and Node
	go test -p 1 -run NONE -bench . ./services/...
	go test -tags bench -run NONE -bench . -benchtime 1x -timeout 1h ./tests/bench

FUZZTIME = 2m
fuzz:
	go test -run NONE -fuzz FuzzGrid -fuzztime $(FUZZTIME) ./internal/text
	go test -run NONE -fuzz FuzzTable -fuzztime $(FUZZTIME) ./internal/text
	go test -run NONE -fuzz FuzzRequest -fuzztime $(FUZZTIME) ./gateway

lint: api-client
	$(LINT) run ./... ./tests/testdata/student
	for module in tools/apiclient tools/gen tools/kubecheck; do (cd $$module && go tool -modfile=../lint/go.mod golangci-lint run) || exit; done
	$(BUF) lint
	$(BUF) format --diff --exit-code

lint-scripts: ## all that is not Go
	NODE_PATH=/usr/share/nodejs eslint -f unix --no-eslintrc -c tools/eslintrc.json --ext .js,.mjs,.cjs gateway/web/static client/examples/node services/judge
	tsc -p tools/tsconfig.json
	flake8 docs client/examples/python/main.py services/*/programs/*.py tests/testdata/students/*.py
	flake8 services/judge/language/support cmd/trisolver/internal/export services/*/statement
	mypy --strict --ignore-missing-imports --follow-imports skip client/examples/python/main.py
	for program in docs/example/*.py docs/guides/class/*/*.py services/*/programs/*.py services/judge/language/support/*.py; do \
		mypy --strict "$$program" || exit; done
	for program in services/*/statement/*.py cmd/trisolver/internal/export/testdata/*.py; do \
		MYPYPATH=cmd/trisolver/internal/export mypy --strict $$program || exit; done
	shellcheck .ci/run tools/builder-image tools/dist tools/judge-base tools/korean-font tools/swarm-nodes

generate: ## stubs, routes and OpenAPI, from proto/
	$(BUF) generate
	go -C tools/gen run ./openapi

check-generated: generate
	git diff --exit-code -- $(GENERATED)
	! git ls-files --others --exclude-standard -- $(GENERATED) | grep .

check-breaking: ## the API against the last release; needs the git history
	$(BUF) breaking --against ".git#ref=$$(git rev-parse $(RELEASED))"

python-stubs: ## for client/examples/python, with stock protoc
	protoc -I proto --python_out=client/examples/python --grpc_out=client/examples/python \
		--plugin=protoc-gen-grpc="$$(command -v grpc_python_plugin)" proto/trisolver/*/v1/*.proto
	cd client/examples/python && protoc --python_out=. details.proto

api-client: ## for tools/apiclient, with a stock generator
	cd tools/apiclient && go tool oapi-codegen -package main -generate types,client -o client.gen.go ../../gateway/openapi/generated.v3.json

dist: ## release archives, in dist/
	tools/dist $(VERSION)
