version: "2"
run:
  build-tags: [bench, browser, compose, dist, examples, languages, manual, memory, nginx, swarm, wine]
linters:
  enable:
    - errorlint
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: var-naming
        - name: unused-parameter
        - name: indent-error-flow
        - name: error-return
        - name: receiver-naming
    usestdlibvars:
      http-method: false
  exclusions:
    generated: strict
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes: [github.com/trisolver/trisolver]
