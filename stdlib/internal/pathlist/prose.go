package pathlist

import (
	"iter"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/internal/filekind"
	"planhooks/stdlib/markdown"
)

// sourceFolders are the names that mark a word without an extension as a folder.
const sourceFolders = "app apps backend cmd crates docs frontend internal lib packages pkg scripts src test tests web"

// Mentioned picks paths out of one line of prose. Each may be only the end of a file's path, or start outside the repo.
func Mentioned(prose string) (paths []string) {
	if !strings.ContainsAny(prose, "./\\`") && !strings.Contains(prose, "file") {
		return nil
	}
	for word, quoted := range Words(prose) {
		if !strings.ContainsAny(word, `./\`) && !strings.HasSuffix(word, "file") && !quoted || strings.HasSuffix(word, "/...") {
			continue
		}
		// "/api/x.json" is a route, but "/src/a.ts" is a file.
		isRoute := strings.HasPrefix(word, "/") && (!filekind.HasKnownName(word) || strings.HasPrefix(word, "/api/") && !filekind.IsSource(word))
		if isRoute || anyof.Prefix(word, "/etc/", "/tmp/", "/usr/", "/var/") {
			continue
		}
		for _, candidate := range appendPath(nil, withoutLead(word)) {
			if looksLikePath(candidate, quoted) {
				paths = append(paths, candidate)
			}
		}
	}
	return paths
}

// withoutLead drops what stands for the folders above a path, and the @ by which agents are pointed to a file.
func withoutLead(word string) string {
	if rest, ok := strings.CutPrefix(word, "@"); ok && (filekind.HasKnownName(rest) || strings.HasPrefix(rest, "/")) {
		word = rest
	}
	for anyof.Prefix(word, "../", ".../", "…/") {
		_, word, _ = strings.Cut(word, "/")
	}
	return word
}

// Words cuts one line of prose into what may be paths, without the punctuation around them.
// With each it tells whether it stood alone in a code span.
func Words(prose string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		inCode := true
		for part := range strings.SplitSeq(prose, "`") {
			if inCode = !inCode; inCode && part != "" && !strings.Contains(part, " ") {
				if !yield(part, true) {
					return
				}
				continue
			}
			for part != "" {
				var word string
				word, part = cutProseWord(part)
				if strings.IndexFunc(word, isMark) >= 0 && !strings.HasSuffix(word, "/...") {
					word = trimEmphasis(trimPunctuation(trimEmphasis(word)))
				}
				if word != "" && !yield(word, false) {
					return
				}
			}
		}
	}
}

func isMark(r rune) bool { return r >= utf8.RuneSelf || !markdown.IsLetter(byte(r)) }

// cutProseWord ends a word at a space, a link's target, a table's bar, or text in a script that is written without spaces.
// Such text stays in the word after a slash, as in docs/設計.md.
func cutProseWord(text string) (word, rest string) {
	inName, braces := false, 0
	for i, r := range text {
		size := max(utf8.RuneLen(r), 1)
		switch {
		case r == '{':
			braces++
		case r == '}':
			braces--
		case r == ']' && strings.HasPrefix(text[i:], "]("):
			return text[:i], text[i+2:]
		case r == ' ' || r == '\t' || r == '|' || r == ',' && braces <= 0 && !markdown.StartsWithAny(text[i+1:], markdown.Digits):
			return text[:i], text[i+1:]
		case r < utf8.RuneSelf:
			inName = r == '/' || inName && r != '.'
		case r == utf8.RuneError:
			return text[:i], text[i+1:]
		case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul) || r == 'ー':
			if !inName {
				return text[:i], text[i+size:]
			}
		case !unicode.IsLetter(r) && r != '…' && r != '–':
			return text[:i], text[i+size:]
		}
	}
	return text, ""
}

// trimEmphasis removes the marks of bold and italics, but leaves __init__.py, _app.tsx and *.go as they are.
func trimEmphasis(word string) string {
	if inner, bold := strings.CutSuffix(word, "**"); bold && inner != "" && !strings.HasSuffix(inner, "/") {
		word = strings.TrimPrefix(inner, "**")
	}
	for _, mark := range []string{"_", "*"} {
		inner := strings.TrimRight(word, mark)
		if inner != word && inner != "" && filekind.HasKnownName(strings.TrimRight(inner, ".,;:)")) {
			word = strings.TrimPrefix(inner, word[len(inner):])
		}
	}
	return word
}

// looksLikePath tells a path from a route, a symbol, an address or "and/or". A quoted word stood alone in a code span.
func looksLikePath(word string, quoted bool) bool {
	if word == "" || markdown.StartsWithAny(word, "/~@$-") || strings.HasPrefix(word, "../") || strings.ContainsAny(word, "<>=:;|\"'") {
		return false
	}
	extension := strings.TrimPrefix(path.Ext(word), ".")
	first, _, nested := strings.Cut(word, "/")
	switch {
	case !nested:
		isProduct := !quoted && extension == "js" && 'A' <= word[0] && word[0] <= 'Z' // Node.js
		isCode := strings.Contains(word, "(") || anyof.Prefix(word, "self.", "this.") || anyof.Word(word, "res.json response.json")
		return filekind.HasKnownName(word) && !isProduct && !isCode
	case anyof.Suffix(first, ".com", ".org", ".net", ".io", ".dev", ".js", ".ts") || first == ".": // example.com/x, Node.js/Bun
		return false
	case filekind.HasKnownName(word):
		return true
	case extension != "":
		return strings.Trim(extension, "abcdefghijklmnopqrstuvwxyz*"+markdown.Digits) == "" && !markdown.IsDigit(extension[0])
	}
	inSources, deep := anyof.Word(first, sourceFolders), strings.Count(word, "/") > 1
	return anyof.Suffix(word, "/", "*") || inSources && (quoted || deep) || quoted && deep
}
