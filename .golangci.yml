version: "2"

linters:
  default: standard
  enable: [lll, misspell, revive, unconvert, unparam]
  settings:
    lll: {line-length: 120, tab-width: 4}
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
      # A line of IR or of a script is not broken inside a test's raw string.
      - linters: [lll]
        path: _test\.go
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
