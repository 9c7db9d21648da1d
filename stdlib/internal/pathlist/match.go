package pathlist

import (
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"planhooks/stdlib/internal/filekind"
)

// maxPathBytes is the length above which an entry is compared as plain text only.
const maxPathBytes = 1024

// Covers reports whether entry, which is a file, a folder or a glob, holds the file.
func Covers(entry, file string) bool {
	entry = strings.TrimSuffix(entry, "/")
	if rest, ok := strings.CutPrefix(file, entry); entry == "." || ok && (rest == "" || rest[0] == '/') {
		return true
	}
	if !strings.ContainsAny(entry, "*?{") || len(entry) > maxPathBytes {
		return false
	}
	// Brackets name folders such as [id] far more often than they stand for a class of letters.
	literal := strings.ReplaceAll(strings.ReplaceAll(entry, "[", `\[`), "]", `\]`)
	return matchesGlob(literal, file) || literal != entry && !strings.Contains(entry, "/[") && matchesGlob(entry, file)
}

func matchesGlob(glob, file string) bool {
	if matched, _ := doublestar.Match(glob, file); matched {
		return true
	}
	inside, _ := doublestar.Match(glob+"/**", file)
	return inside
}

// Clean gives a path forward slashes, and drops its . and .. parts.
func Clean(file string) string { return path.Clean(strings.ReplaceAll(file, `\`, "/")) }

// MayName is Covers for an entry out of prose, which may be only the end of a path, or start above the repo.
func MayName(entry, file string) bool {
	if filekind.HasKnownName(entry) && strings.Contains(file, "/") && EndsIn(entry, file) {
		return true
	}
	for more := true; more; _, file, more = strings.Cut(file, "/") {
		if Covers(entry, file) {
			return true
		}
	}
	return false
}

// EndsIn reports whether a file's path is the entry, or has it as its last names.
func EndsIn(file, entry string) bool {
	rest, ok := strings.CutSuffix(file, entry)
	return ok && (rest == "" || strings.HasSuffix(rest, "/"))
}
