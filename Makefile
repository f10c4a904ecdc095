BUF  = go tool -modfile=tools/buf/go.mod buf
LINT = go tool -modfile=tools/lint/go.mod golangci-lint
GENERATED = '*.pb.go' '*.pb.gw.go' '*.swagger.json'

.PHONY: build test test-compose test-memory test-deploy bench fuzz lint generate check-generated

build: ## the five binaries, in bin/
	go build -o bin/ ./cmd/...

test:
	go test ./...

test-compose: ## the real compose file; needs Docker
	go test -count=1 -timeout 30m -tags compose -run Compose -v ./internal/e2e

test-memory: ## peak memory under floods; needs Linux and GNU time
	go test -count=1 -tags memory -run Memory -v ./internal/e2e

test-deploy: ## the Kubernetes manifests against the API's types
	cd tools/kubecheck && go test -count=1 ./...

bench: ## the figures of docs/performance.md; needs Linux
	go test -p 1 -run NONE -bench . ./services/...
	go test -run NONE -bench . -benchtime 1x ./internal/bench

FUZZTIME = 2m
fuzz:
	go test -run NONE -fuzz FuzzGrid -fuzztime $(FUZZTIME) ./internal/text
	go test -run NONE -fuzz FuzzTable -fuzztime $(FUZZTIME) ./internal/text
	go test -run NONE -fuzz FuzzRequest -fuzztime $(FUZZTIME) ./gateway

lint:
	$(LINT) run
	$(BUF) lint
	$(BUF) format --diff --exit-code

generate: ## stubs, routes and OpenAPI, from proto/
	$(BUF) generate

check-generated: generate
	git diff --exit-code -- $(GENERATED)
	! git ls-files --others --exclude-standard -- $(GENERATED) | grep .
