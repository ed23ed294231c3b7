version: "2"

linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, misspell, nolintlint, revive, unconvert]
  settings:
    # Imports run one way: host, project, then page and mcpclient, then generator, then shared.
    depguard:
      rules:
        source:
          files: ["**/cmd/synapsegen/**", "**/gen/*.go", "**/internal/**", "**/templates/**", "**/viewtest/**", "!$test"]
          deny:
            - pkg: github.com/synapsegen/synapsegen/out
        project:
          files: ["**/internal/project/**"]
          deny:
            - pkg: github.com/synapsegen/synapsegen/internal/host
        page:
          files: ["**/internal/page/**"]
          deny:
            - pkg: github.com/synapsegen/synapsegen/internal/host
            - pkg: github.com/synapsegen/synapsegen/internal/project
            - pkg: github.com/synapsegen/synapsegen/internal/mcpclient
        mcpclient:
          files: ["**/internal/mcpclient/**"]
          deny:
            - pkg: github.com/synapsegen/synapsegen/internal/host
            - pkg: github.com/synapsegen/synapsegen/internal/project
            - pkg: github.com/synapsegen/synapsegen/internal/page
        generator:
          files: ["**/internal/generator/**"]
          deny:
            - pkg: github.com/synapsegen/synapsegen/internal/host
            - pkg: github.com/synapsegen/synapsegen/internal/project
            - pkg: github.com/synapsegen/synapsegen/internal/page
            - pkg: github.com/synapsegen/synapsegen/internal/mcpclient
        shared:
          files: ["**/internal/shared/**"]
          deny:
            - pkg: github.com/synapsegen/synapsegen/internal/host
            - pkg: github.com/synapsegen/synapsegen/internal/project
            - pkg: github.com/synapsegen/synapsegen/internal/page
            - pkg: github.com/synapsegen/synapsegen/internal/mcpclient
            - pkg: github.com/synapsegen/synapsegen/internal/generator
  exclusions:
    # Generated code is the product, so it is linted like the rest.
    generated: disable

formatters:
  enable: [gofmt]
  exclusions:
    generated: disable
