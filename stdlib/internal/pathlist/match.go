package pathlist

import (
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/markdown"
)

// maxPathBytes is the length above which an entry is compared as plain text only.
const maxPathBytes = 1024

const (
	fileExtensions = "c cc cfg conf cpp cs css csv dart env ex exs go gradle graphql h hpp html ini java js json jsx kt lock lua md mjs" +
		" mod php prisma proto py rb rs scss sh sql sum svelte swift tf toml ts tsx txt vue xml yaml yml"
	bareFileNames = "Makefile Dockerfile Gemfile Justfile Procfile .gitignore .gitattributes .editorconfig .env.example"
	sourceFolders = "app apps backend cmd docs frontend internal lib packages pkg scripts src test tests web"
)

// looksLikePath tells a path from a route, a symbol, an address or "and/or". A quoted word stood alone in a code span.
func looksLikePath(word string, quoted bool) bool {
	if word == "" || markdown.StartsWithAny(word, "/~@$-") || strings.HasPrefix(word, "../") || strings.ContainsAny(word, "<>=:;|\"'") {
		return false
	}
	extension := strings.TrimPrefix(path.Ext(word), ".")
	first, _, nested := strings.Cut(word, "/")
	switch {
	case anyof.Word(path.Base(word), bareFileNames):
		return true
	case !nested:
		isProduct := !quoted && extension == "js" && 'A' <= word[0] && word[0] <= 'Z' // Node.js
		isCode := strings.Contains(word, "(") || word == "process.env"
		return anyof.Word(extension, fileExtensions) && word[0] != '.' && !isProduct && !isCode
	case strings.Contains(first[1:], "."): // example.com/x
		return false
	case extension != "":
		return strings.Trim(extension, "abcdefghijklmnopqrstuvwxyz*"+markdown.Digits) == "" && !markdown.IsDigit(extension[0])
	}
	inSources, deep := anyof.Word(first, sourceFolders), strings.Count(word, "/") > 1
	return anyof.Suffix(word, "/", "*") || inSources && (quoted || deep) || quoted && deep
}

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

// FolderOf widens a file or glob to its folder. One at the root stays as it is.
func FolderOf(entry string) string {
	if folder := path.Dir(entry); folder != "." && (path.Ext(entry) != "" || anyof.Word(path.Base(entry), bareFileNames)) {
		return folder
	}
	return entry
}

// Clean gives a path forward slashes, and drops its . and .. parts.
func Clean(file string) string { return path.Clean(strings.ReplaceAll(file, `\`, "/")) }
