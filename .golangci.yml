version: "2"

linters:
  default: standard
  enable: [misspell, revive, unconvert, unparam]
  settings:
    revive:
      rules:
        - name: exported
          arguments: [disableStutteringCheck]
        - name: package-comments
    errcheck:
      # Reports and diagnostics go to a terminal or a buffer; a failed write has nowhere to be told.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
  exclusions:
    rules:
      # A Close whose error matters, as after writing, is not deferred.
      - linters: [errcheck]
        source: 'defer .*\.Close\('

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  allow-parallel-runners: true
