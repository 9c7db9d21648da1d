package checks

import (
	"strings"

	"planhooks/stdlib/markdown"
)

// A runner is a program's way to sum up a run. Each pattern stands for a whole line, or with ⏎ for two, after
// runs of spaces have become one and ruled ends are gone. In it, % is a number other than 0, and * any text.
type runner struct {
	name             string
	failure, success []string
	tests            bool
	// partial is set if it reports success for each package, so that a later one may still fail.
	partial bool
}

var summaries = []runner{
	{name: "pytest", tests: true, failure: []string{"% failed, *", "% failed in *", "*% error in *s*", "*% errors in *s*", "FAILED *::*"}, success: []string{"% passed in *", "% passed, * in *"}},
	{name: "unittest", tests: true, failure: []string{"FAILED (*=%*)"}, success: []string{"Ran % test* in *⏎OK*"}},
	{name: "go test", tests: true, partial: true, failure: []string{"FAIL", "FAIL *", "FAIL: * (*s)"}, success: []string{"ok * *.*s", "ok * *.*s coverage: *", "ok * (cached)*", "PASS"}},
	{name: "gotestsum", tests: true, failure: []string{"DONE * tests*, % failure*", "DONE * tests*, % error*"}, success: []string{"DONE % tests* in *"}},
	{name: "go build, go vet, golangci-lint", failure: []string{"*.go:%:%: *", "% issues:"}, success: []string{"0 issues."}},
	{name: "cargo test", tests: true, partial: true, failure: []string{"test result: FAILED*", "error: test failed*"}, success: []string{"test result: ok. % passed*"}},
	{name: "cargo nextest", tests: true, failure: []string{"Summary [*] * run: *% failed*"}, success: []string{"Summary [*] % test* run: % passed*"}},
	{name: "cargo build", partial: true, failure: []string{"error: could not compile *", "error[E*]: *"}, success: []string{"Finished * target(s) in *"}},
	{name: "jest", tests: true, failure: []string{"Tests: % failed*", "Test Suites: % failed*"}, success: []string{"Tests: *% passed, % total"}},
	{name: "vitest", tests: true, failure: []string{"Tests % failed*", "Test Files % failed*", "Errors % error*"}, success: []string{"Tests % passed*"}},
	{name: "mocha", tests: true, failure: []string{"% failing"}, success: []string{"% passing (*)"}},
	{name: "node --test", tests: true, failure: []string{"# fail %", "ℹ fail %"}, success: []string{"# pass %⏎# fail 0", "ℹ pass %⏎ℹ fail 0"}},
	{name: "bun test", tests: true, failure: []string{"% fail"}, success: []string{"0 fail"}},
	{name: "deno test", tests: true, failure: []string{"FAILED | * passed*"}, success: []string{"ok | % passed*"}},
	{name: "playwright", tests: true, failure: []string{"% failed"}, success: []string{"% passed (*)"}},
	{name: "rspec", tests: true, failure: []string{"% example*, % failure*", "* error* occurred outside of examples"}, success: []string{"% example*, 0 failures*"}},
	{name: "minitest", tests: true, failure: []string{"% runs, *, % failures, *", "% runs, *, % errors, *"}, success: []string{"% runs, *, 0 failures, 0 errors, *"}},
	{name: "phpunit", tests: true, failure: []string{"FAILURES!", "ERRORS!"}, success: []string{"OK (% test*)"}},
	{name: "pest", tests: true, success: []string{"Tests: *% passed (% assertion*)"}},
	{name: "tox", tests: true, failure: []string{"evaluation failed :( (*)"}, success: []string{"congratulations :) (*)"}},
	{name: "bazel", tests: true, failure: []string{"Executed * out of % test*: *% fail*"}, success: []string{"Executed * out of % test*: % test* pass*."}},
	{name: "sbt", failure: []string{"[error] Total time: *"}, success: []string{"[success] Total time: *"}},
	{name: "mix test, bats", tests: true, failure: []string{"% *test*, % failure*"}, success: []string{"% *test*, 0 failures*"}},
	{name: "dotnet test", tests: true, partial: true, failure: []string{"Failed! - Failed: %*"}, success: []string{"Passed! - Failed: 0, *"}},
	{name: "dotnet build", failure: []string{"Build FAILED.", "Build failed with *"}, success: []string{"Build succeeded*"}},
	{name: "maven, gradle", failure: []string{"[INFO] BUILD FAILURE", "[ERROR] Failed to execute goal *", "[ERROR] Tests run: *", "BUILD FAILED*"}, success: []string{"[INFO] BUILD SUCCESS", "BUILD SUCCESSFUL*"}},
	{name: "swift, xcodebuild", failure: []string{"Executed % test*, with % failure*", "* BUILD FAILED *", "* TEST FAILED *", "*.swift:%:%: error: *"}, success: []string{"* BUILD SUCCEEDED *", "* TEST SUCCEEDED *"}},
	{name: "swift test", tests: true, partial: true, failure: []string{"* Test run with * failed after *"}, success: []string{"Executed % test*, with 0 failures*", "* Test run with % test* passed after *"}},
	{name: "ctest", tests: true, failure: []string{"* tests passed, % tests failed out of %"}, success: []string{"* tests passed, 0 tests failed out of %"}},
	{name: "dart, flutter", tests: true, failure: []string{"*: Some tests failed."}, success: []string{"*: All tests passed!"}},
	{name: "tsc", failure: []string{"*error TS%: *"}},
	{name: "eslint", failure: []string{"✖ % problem* (% error*"}, success: []string{"✖ % problem* (0 errors*"}},
	{name: "ruff, biome, mypy", failure: []string{"Found % error.", "Found % errors.", "Found % error* in *", "Found % error*, % remaining)."}, success: []string{"All checks passed!", "Success: no issues found in *"}},
	{name: "pyright", failure: []string{"% error*, * warning*, * information*"}, success: []string{"0 errors, * warning*, * information*"}},
	{name: "svelte-check", failure: []string{"svelte-check found % error*"}, success: []string{"svelte-check found 0 errors*"}},
	{name: "rubocop", failure: []string{"% file* inspected, % offense* detected", "% file* inspected, * autocorrectable"}, success: []string{"% file* inspected, no offenses detected"}},
	{name: "turbo", partial: true, failure: []string{"Failed: *#*", "*ERROR run failed: *"}, success: []string{"Tasks: % successful, % total"}},
	{name: "vite, next", failure: []string{"error during build:", "Failed to compile."}, success: []string{"✓ built in *"}},
	{name: "make, just, mise", failure: []string{"make*: * [*] Error %", "make*: * No rule to make target*", "error: Recipe * failed *", "*ERROR task failed"}},
	{name: "npm, pnpm, yarn, bun", failure: []string{"npm error *", "npm ERR! *", "ELIFECYCLE *failed*", "error Command failed with exit code %*", "ERR_PNPM_RECURSIVE_*", "error: *\" exited with code %"}},
}

// Runners sum up at the end, so only so much of the output is read.
const (
	maxSummaryBytes = 8 << 10
	maxSummaryLine  = 300
)

// verdicts are what the summaries in an output say.
type verdicts struct{ failure, success, partialSuccess, byTests bool }

func readSummaries(output string) (said verdicts) {
	previous := ""
	for line := range strings.Lines(output[max(0, len(output)-maxSummaryBytes):]) {
		if line = normalLine(line[:min(len(line), maxSummaryLine)]); line == "" {
			continue
		}
		for i := range summaries {
			r := &summaries[i]
			if matchesAny(r.failure, previous, line) {
				return verdicts{failure: true}
			} else if matchesAny(r.success, previous, line) {
				said.success, said.partialSuccess = said.success || !r.partial, said.partialSuccess || r.partial
				said.byTests = said.byTests || r.tests
			}
		}
		previous = line
	}
	return said
}

// normalLine drops colours, spare spaces and ruled ends, and writes % for each number but 0.
func normalLine(line string) string {
	normal := make([]byte, 0, len(line))
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '\x1b':
			for i < len(line) && !markdown.IsLetter(line[i]) {
				i++
			}
		case markdown.IsDigit(c):
			number := line[i : len(line)-len(strings.TrimLeft(line[i:], markdown.Digits))]
			if normal, i = append(normal, '%'), i+len(number)-1; strings.Trim(number, "0") == "" {
				normal[len(normal)-1] = '0'
			}
		default:
			normal = append(normal, c)
		}
	}
	return strings.Trim(strings.Join(strings.Fields(string(normal)), " "), "=- ")
}

func matchesAny(patterns []string, previous, line string) bool {
	for _, pattern := range patterns {
		if pattern[0] != line[0] && pattern[0] != '*' && (previous == "" || pattern[0] != previous[0]) {
			continue // this settles most, and a hook has little time
		}
		if first, second, isPair := strings.Cut(pattern, "⏎"); isPair && matches(first, previous) && matches(second, line) || matches(pattern, line) {
			return true
		}
	}
	return false
}

func matches(pattern, line string) bool {
	start, pattern, more := strings.Cut(pattern, "*")
	line, ok := strings.CutPrefix(line, start)
	if !more {
		return ok && line == ""
	}
	for ok {
		var part string
		if part, pattern, more = strings.Cut(pattern, "*"); !more {
			return strings.HasSuffix(line, part)
		}
		_, line, ok = strings.Cut(line, part)
	}
	return false
}
