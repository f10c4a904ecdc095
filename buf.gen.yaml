# Run by `make generate`. The plugins' versions are pinned in tools/gen/go.mod.
version: v2
plugins:
  - local: [go, tool, -modfile=tools/gen/go.mod, protoc-gen-go]
    out: proto
    opt: paths=source_relative
  - local: [go, tool, -modfile=tools/gen/go.mod, protoc-gen-go-grpc]
    out: proto
    opt: paths=source_relative
  # Standalone, so that a user of the stubs does not depend on grpc-gateway.
  - local: [go, tool, -modfile=tools/gen/go.mod, protoc-gen-grpc-gateway]
    out: gateway/routes
    strategy: all
    opt:
      - module=github.com/trisolver/trisolver/proto/trisolver
      - standalone=true
      - grpc_api_configuration=proto/routes.yaml
  - local: [go, tool, -modfile=tools/gen/go.mod, protoc-gen-openapiv2]
    out: gateway/openapi
    strategy: all
    opt:
      - grpc_api_configuration=proto/routes.yaml
      - allow_merge=true
      - merge_file_name=generated
      - openapi_naming_strategy=fqn
