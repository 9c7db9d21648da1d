version: "2"
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, modernize, nilerr, revive, unconvert, unparam, usetesting]
  exclusions:
    presets: [std-error-handling]
issues:
  max-same-issues: 0
formatters:
  enable: [gofumpt]
  settings:
    gofumpt:
      module-path: planhooks
