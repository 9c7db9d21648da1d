package checks

import (
	"strings"
	"testing"

	"planhooks/stdlib/internal/assert"
)

const noStatus = -1

func judged(line string, status int, output string) string {
	steps, given := Steps(line, "/repo"), &status
	if status == noStatus {
		given = nil
	}
	Judge(steps, given, output)
	var results []string
	for _, step := range steps {
		if step.Known {
			results = append(results, string(step.Result))
		}
	}
	return strings.Join(results, " ")
}

func TestAStatusCountsOnlyWhereItIsTheChecks(t *testing.T) {
	for line, want := range map[string]string{
		"pytest": "passed",
		"cd web && CI=1 npm test > log 2>&1 && echo ok": "passed",
		"ruff check .; time pytest":                     "unknown passed",
		"set -e; ruff check .; pytest":                  "passed passed",
		"set -e; ruff check . && true; pytest":          "unknown passed",
		"set -euo pipefail\npytest | tail -3":           "passed",
		"bash -lc 'go vet ./... && go test ./...'":      "passed passed",
		"cat > a.py <<E\npytest\nE\npytest":             "passed",
		"go build ./... && go test ./... 2>&1 | tail":   "passed unknown",
		"pytest || true":                                "unknown",
		"true || pytest":                                "unknown",
		"pytest; echo $?":                               "unknown",
		"pytest &":                                      "unknown",
		"cd web && (npm test; echo done)":               "unknown",
		"(cd web && npm test) | grep -v warn":           "unknown",
		"out=$(pytest)":                                 "unknown",
		"for p in a b; do go test ./$p; done":           "unknown",
		"if pytest; then echo yes; fi":                  "unknown",
		"echo pytest; pytest --version; pytest --co":    "",
		"f() { pytest; }":                               "",
	} {
		assert.Same(t, line, want, judged(line, 0, ""))
	}
}

func TestSummaries(t *testing.T) {
	for _, c := range []struct{ line, passed, failed string }{
		{"pytest", "=== 12 passed, 1 warning in 0.50s ===", "\x1b[31m1 failed\x1b[0m, 7 passed in 10.12s"},
		{"pytest", "3 passed in 61.20s (0:01:01)", "=== 2 errors in 0.31s ==="},
		{"python -m unittest", "Ran 3 tests in 0.001s\n\nOK", "Ran 3 tests in 0.001s\n\nFAILED (failures=1)"},
		{"go test ./...", "ok  \tshop/cart\t0.012s\n?   \tshop\t[no test files]", "ok  \tshop/tax\t(cached)\nFAIL"},
		{"go vet ./...", "0 issues.", "./cart.go:12:2: undefined: total"},
		{"cargo test", "test result: ok. 4 passed; 0 failed; 0 ignored", "test result: FAILED. 3 passed; 1 failed"},
		{"cargo check", "    Finished `dev` profile [unoptimized] target(s) in 0.40s", "error: could not compile `shop`"},
		{"npx jest", "Tests:       1 skipped, 20 passed, 21 total", "Test Suites: 1 failed, 2 passed, 3 total\nTests: 9 passed, 9 total"},
		{"pnpm vitest run", " Test Files  2 passed (2)\r\n      Tests  10 passed (10)\r\n", "      Tests  1 failed | 9 passed (10)"},
		{"npm test", "  8 passing (20ms)", "  8 passing (20ms)\n  1 failing"},
		{"node --test", "# pass 3\n# fail 0", "# pass 3\n# fail 1"},
		{"bun test", " 5 pass\n 0 fail", " 5 pass\n 10 fail"},
		{"bundle exec rspec", "10 examples, 0 failures", "10 examples, 1 failure"},
		{"./gradlew test", "BUILD SUCCESSFUL in 3s", "BUILD FAILED in 3s"},
		{"dotnet test", "Passed!  - Failed:     0, Passed:     4", "Failed!  - Failed:     1, Passed:     3"},
		{"mypy .", "Success: no issues found in 3 source files", "Found 1 error in 1 file (checked 3 source files)"},
		{"make test", "4 passed in 0.10s", "4 passed in 0.10s\nmake: *** [Makefile:2: lint] Error 1"},
		{"bun run test", " Tasks:    8 successful, 8 total", " Tasks:    7 successful, 8 total\nFailed:    web#test"},
		{"pnpm -r test", "Tests  2 passed (2)", "\u2009ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL\u2009 web@1.0.0 test: `vitest`\nExit status 1"},
		{"php artisan test", "  Tests:    5 passed (9 assertions)", "  Tests:    1 failed, 5 passed (9 assertions)"},
		{"mvn -q test", "[INFO] BUILD SUCCESS", "[ERROR] Tests run: 4, Failures: 1, Errors: 0, Skipped: 0"},
		{"tox", "  congratulations :) (1.30 seconds)", "  evaluation failed :( (1.30 seconds)"},
		{"bazel test //...", "Executed 0 out of 3 tests: 3 tests pass.", "Executed 3 out of 3 tests: 2 tests pass and 1 fails locally."},
		{"sbt test", "[success] Total time: 3 s", "[error] Total time: 3 s"},
		{"rubocop", "12 files inspected, no offenses detected", "12 files inspected, 2 offenses detected"},
		{"svelte-check", "svelte-check found 0 errors and 1 warning", "svelte-check found 2 errors and 0 warnings in 1 file"},
		{"npm run build", "✓ built in 1.20s", "src/a.ts(1,7): error TS2322: no"},
	} {
		assert.Same(t, c.passed, "passed", judged(c.line+" 2>&1 | tail -5", 0, c.passed))
		assert.Same(t, c.failed, "failed", judged(c.line+" 2>&1 | tail -5", 0, c.failed))
		assert.Same(t, c.passed+" with no status", "passed", judged(c.line, noStatus, c.passed))
	}
}

func TestWhatASummaryDoesNotShow(t *testing.T) {
	for _, c := range []struct {
		line   string
		status int
		output string
		want   string
	}{
		{"go test ./... | head -1", 0, "ok  \tshop/cart\t0.012s", "unknown"},
		{"go test ./... | head -n 20", 0, "ok  \tshop/cart\t0.012s", "passed"},
		{"go test ./... | grep ok | head -20", 0, "ok  \tshop/cart\t0.012s", "unknown"},
		{"go test ./... | head -20 | grep ok", 0, "ok  \tshop/cart\t0.012s", "unknown"},
		{"go test ./... | head -c 20", 0, "ok  \tshop/cart\t0.012s", "unknown"},
		{"pytest | tail -1 && echo OK", 0, "OK", "unknown"},
		{"pytest | tail", 0, "retry 3 failed to connect\nno tests ran in 0.01s", "unknown"},
		{"pytest & sleep 1; cat old.log", 0, "3 passed in 0.10s", "unknown"},
		{"npx tsc | head; npx jest | tail", 0, "Tests: 2 passed, 2 total", "unknown passed"},
		{"pytest", 1, "3 passed in 0.10s\nCoverage is too low", "suspect"},
		{"pytest", 0, "FAIL is a word in a passing test's log", "passed"},
	} {
		assert.Same(t, c.line, c.want, judged(c.line, c.status, c.output))
	}
}

func TestSpellingsOfOneCommand(t *testing.T) {
	key := func(line string) string { return Steps(line, ".")[0].Key }
	for plain, others := range map[string][]string{
		"pytest tests": {"uv run pytest -q tests/", "timeout 60 python3 -m pytest './tests' -x --tb=short", ".venv/bin/pytest tests 2>&1 | tail", "docker compose exec web pytest tests"},
		"npm test":     {"CI=1 npm run test --silent"},
		"vitest run":   {"npx vitest run", "pnpm exec vitest run", "pnpm vitest run"},
	} {
		for _, other := range others {
			assert.Same(t, other, key(plain), key(other))
		}
	}
	for a, b := range map[string]string{"pytest tests": "pytest tests -k sum", "grep -q a b": "grep -v a b", "bun test": "bun run test"} {
		assert.Same(t, b, false, key(a) == key(b))
	}
}

func FuzzSteps(f *testing.F) {
	f.Add("set -e; (cd a && pytest) | tail || bash -c 'x=$(make)' &", "1 failed, 2 passed in 0s")
	f.Fuzz(func(t *testing.T, line, output string) {
		steps := Required(line)
		Judge(steps, nil, "")
		for _, step := range steps {
			assert.Same(t, "with no status and no output", NotKnown, step.Result)
		}
		readSummaries(output)
	})
}
