package risk

import (
	"path"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/git"
	"planhooks/stdlib/internal/filekind"
)

// A kind says how much of a file can be evidence.
type kind int

const (
	skipped        kind = iota // nothing: tests, lock files, generated and vendored files
	prose                      // only its path
	dependencyList             // its path and its dependencies
	otherCode                  // its path and its lines: SQL, scripts, data
	view                       // also the guards in its conditions: pages and components
	settings                   // also its other guards, and the names around a line
	program                    // also its own name and its folders'
)

func kindOf(name string) kind {
	dir, base := path.Split(name)
	if filekind.IsGenerated(name) || isSkippedFile(base) {
		return skipped
	}
	isProse, parent := false, ""
	for folder := range strings.SplitSeq(strings.ToLower(dir), "/") {
		switch folder {
		case "test", "tests", "testing", "testutil", "testutils", "__tests__", "testdata", "test-data", "test_data",
			"fixtures", "__fixtures__", "mocks", "__mocks__", "e2e", "tests_e2e", "e2e_tests", "e2e-tests", "cypress",
			"vendor", "vendored", "_vendor", "third_party", ".venv", ".yarn",
			"venv", "site-packages", ".next", "dist", "gen":
			if parent != "skills" { // A skill may be called "test".
				return skipped
			}
		case "locale", "locales", "i18n", "translations", "lang":
			isProse = true
		case "build":
			if parent == "" && anyof.Suffix(base, ".js", ".cjs", ".mjs") {
				return skipped
			}
		case "doc", "docs", "spec", "specs", "example", "examples":
			if parent == "" {
				isProse = true
			}
		}
		parent = folder
	}
	switch {
	case readerOf(name) != nil:
		return dependencyList
	case isProse:
		return prose
	}
	return kindByExtension(name)
}

func kindByExtension(name string) kind {
	base := path.Base(name)
	switch strings.ToLower(path.Ext(base)) {
	case ".md", ".mdx", ".mdc", ".markdown", ".rst", ".txt", ".adoc", ".1", ".po", ".pot", ".csv", ".tsv", ".jsonl", ".log",
		".svg", ".css", ".scss", ".patch", ".diff":
		return prose
	case "":
		if base == strings.ToUpper(base) { // README, LICENSE, CHANGELOG
			return prose
		}
	case ".tsx", ".jsx", ".vue", ".svelte", ".astro":
		return view
	case ".py", ".go", ".ts", ".mts", ".cts", ".js", ".mjs", ".cjs", ".rb", ".java", ".kt", ".scala", ".php", ".cs", ".rs", ".ex", ".swift", ".dart":
		if anyof.Suffix(base, ".blade.php", ".component.ts") || runsInBrowser(name) {
			return view
		}
		return program
	case ".prisma":
		return settings
	case ".yml", ".yaml", ".toml", ".ini", ".cfg", ".conf", ".properties", ".json":
		if anyof.Part(name, "config", "settings", "application") && !strings.HasPrefix(name, ".") {
			return settings
		}
	}
	return otherCode
}

// runsInBrowser goes by a script's folders. Those of a front end may also hold its server's code.
func runsInBrowser(name string) bool {
	if !anyof.Suffix(name, ".ts", ".js", ".mjs") || anyof.Part(name, "server", "backend", "api/", "route.", "routes/", "middleware", "actions", "config") {
		return false
	}
	return anyof.Part("/"+name, "/frontend/", "/client/", "/ui/", "/static/", "/assets/js", "/public/", "/resources/js/", "/javascript/",
		"/mobile/", "/components/", "/composables/", "/contexts/", "/stores/", "/hooks/use")
}

// isSkippedFile knows the tests and the leftovers of tools that filekind.IsGenerated does not.
func isSkippedFile(base string) bool {
	ext := path.Ext(base)
	stem := strings.TrimSuffix(base, ext)
	switch ext {
	case ".sum", ".golden", ".map", ".txtar", ".out", ".lcov":
		return true
	case ".md":
		return false // agents/unit_test.md is an agent.
	case ".go":
		if strings.HasPrefix(stem, "mock_") {
			return true
		}
	case ".py":
		if strings.HasPrefix(stem, "test_") || stem == "tests" || stem == "conftest" {
			return true
		}
	}
	return anyof.Suffix(stem, "_test", ".test", ".spec", "_spec", "-spec", ".cy", ".stories",
		"testutil", "testutils", "test_utils", "test_helpers", "_mock", ".postman_collection", "-lock", ".bundle")
}

// isGenerated reports whether lines of a file show a generator's notice.
func isGenerated(lines []git.Line) bool {
	end, _ := indexOf(lines, filekind.HeaderLines+1)
	return slices.ContainsFunc(lines[:end], func(line git.Line) bool { return filekind.IsGeneratorNotice(line.Text) })
}
