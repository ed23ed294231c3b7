version: "2"

linters:
  default: standard
  enable: [bodyclose, errorlint, misspell, nolintlint, revive, unconvert]
  exclusions:
    # Generated code is the product, so it is linted like the rest.
    generated: disable

formatters:
  enable: [gofmt]
  exclusions:
    generated: disable
