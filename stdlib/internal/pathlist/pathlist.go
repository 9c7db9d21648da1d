// Package pathlist reads the paths that people write in lists and in prose, and matches files against them.
package pathlist

import (
	"path"
	"slices"
	"strings"

	"planhooks/stdlib/markdown"
)

// maxBraceVariants bounds what one path with {a,b} groups expands to. Past it the path stays a glob.
const maxBraceVariants = 256

// Listed reads a list that is meant to hold paths, dropping notes and line numbers.
func Listed(list string) []string {
	var paths []string
	inNote := false // after a note, a comma may belong to the note
	for i, item := range Split(list) {
		item, _ = markdown.CutBullet(item)
		if verb, rest, ok := markdown.CutField(item); ok && !markdown.StartsWithAny(rest, markdown.Digits+`/\`) && !strings.Contains(item, ":L") {
			if isReadOnly(verb) {
				continue
			}
			item = rest
		}
		item, noted := CutNote(item)
		if SaysNone(item) {
			if i == 0 && noted {
				return nil
			}
			continue
		}
		for _, found := range itemPaths(item, inNote) {
			if rest, shortened := strings.CutPrefix(strings.Replace(found, "…", "...", 1), ".../"); shortened {
				found = "**/" + rest
			}
			paths = appendPath(paths, strings.TrimSuffix(found, "./..."))
		}
		inNote = inNote || noted
	}
	return paths
}

func isReadOnly(verb string) bool {
	verb, _, _ = strings.Cut(verb, "_")
	return slices.Contains([]string{"read", "reference", "references", "ref", "inspect", "check", "see"}, verb)
}

// SaysNone reports whether an item stands for an empty list, as "none" and "n/a" do.
func SaysNone(item string) bool {
	item = strings.TrimRight(markdown.TrimMarks(item), ".")
	first, _, _ := strings.Cut(strings.ToLower(item), " ")
	return slices.Contains([]string{"none", "n/a", "no", "nothing", "tbd", "etc", "-", "–", "—"}, first)
}

// Split cuts at commas and semicolons outside code spans and braces, and drops remarks in parentheses.
func Split(list string) []string {
	var items []string
	var item strings.Builder
	flush := func() {
		if text := strings.TrimSpace(item.String()); text != "" {
			items = append(items, text)
		}
		item.Reset()
	}
	braces, remark := 0, 0
	for i := 0; i < len(list); i++ {
		c := list[i]
		switch {
		case c == '(' && (remark > 0 || opensRemark(list, i)):
			remark++
		case remark > 0:
			if c == ')' {
				remark--
			}
		case c == '`':
			size := 1 + strings.IndexByte(list[i+1:], '`')
			item.WriteString(list[i : i+size+1])
			i += size
		case c == '\n' || (c == ',' || c == ';') && braces == 0:
			flush()
		default:
			if c == '{' {
				braces++
			} else if c == '}' && braces > 0 {
				braces--
			}
			item.WriteByte(c)
		}
	}
	flush()
	return items
}

// opensRemark tells "(new)" from a folder such as app/(shop)/.
func opensRemark(list string, at int) bool {
	const longestFolder = 64
	ahead := list[at:min(len(list), at+longestFolder)]
	if end := strings.IndexAny(ahead, ") "); end > 0 && strings.HasPrefix(ahead[end:], ")/") {
		return false
	}
	return at == 0 || list[at-1] != '/'
}

// CutNote removes a remark that follows a dash or a comment sign.
func CutNote(item string) (before string, noted bool) {
	from := 0
	if _, rest, ok := markdown.CutSpan(item); ok {
		from = len(item) - len(rest)
	}
	for _, mark := range []string{" —", " – ", " - ", " -- ", " #", " // "} {
		if at := strings.Index(item[from:], mark); at >= 0 {
			item, noted = item[:from+at], true
		}
	}
	return item, noted
}

// itemPaths reads one item of a list. If onlyPathLike, it takes only what looks like a path.
func itemPaths(item string, onlyPathLike bool) []string {
	if inner, bold := strings.CutPrefix(item, "**"); bold && strings.HasSuffix(inner, "**") && !markdown.StartsWithAny(inner, "/") {
		item = strings.TrimSuffix(inner, "**")
	}
	if label, _, link := strings.Cut(item, "]("); link && strings.HasPrefix(label, "[") {
		item = label[1:]
	} else if strings.HasPrefix(item, "[") && strings.HasSuffix(item, "]") && !strings.Contains(item, "/") {
		item = item[1 : len(item)-1]
	}
	if span, rest, ok := markdown.CutSpan(item); ok && !onlyPathLike {
		return append([]string{span}, Mentioned(rest)...)
	}
	words := strings.Fields(item)
	switch {
	case len(words) == 0:
		return nil
	case onlyPathLike:
	case len(words) == 1:
		return []string{trimPunctuation(item)}
	case strings.Contains(words[0], "/") && !looksLikePath(words[0], false) && looksLikePath(words[len(words)-1], true):
		return []string{trimPunctuation(item)} // a name with spaces
	}
	return Mentioned(item)
}

// trimPunctuation removes what a sentence puts around a path.
func trimPunctuation(word string) string {
	const marks = "\"'“”‘’`"
	if word == "." || strings.HasSuffix(word, "./...") {
		return word
	}
	word = strings.TrimRight(strings.TrimLeft(word, marks), marks+".,;:!?")
	if inner, bold := strings.CutPrefix(word, "**"); bold && !strings.HasPrefix(inner, "/") {
		word = strings.TrimSuffix(inner, "**")
	}
	for _, pair := range []string{"()", "[]"} {
		opener, closer := pair[:1], pair[1:]
		if strings.HasPrefix(word, opener) && !strings.Contains(strings.SplitN(word, "/", 2)[0], closer) {
			word = word[1:]
		}
		if strings.Count(word, closer) > strings.Count(word, opener) {
			word = strings.TrimSuffix(word, closer)
		}
	}
	return strings.TrimRight(word, marks+".,;:")
}

// appendPath adds an entry in its plain form: forward slashes, no line numbers, braces expanded.
func appendPath(paths []string, entry string) []string {
	entry = strings.ReplaceAll(strings.ReplaceAll(strings.TrimSpace(entry), `\_`, "_"), `\`, "/")
	entry, _, _ = strings.Cut(entry, "::")
	entry, _, _ = strings.Cut(entry, "#L")
	if before, after, ok := strings.Cut(entry, ":"); ok && strings.Trim(after, markdown.Digits+markdown.Dashes+"L:,~+ ") == "" {
		entry = before
	}
	entry = strings.ReplaceAll(strings.ReplaceAll(entry, "/.../", "/**/"), "/…/", "/**/")
	if entry == "" || markdown.IsNumber(strings.ReplaceAll(entry, "-", "")) || markdown.IsPlaceholder(entry) || strings.Contains(entry, "://") {
		return paths
	}
	for _, variant := range expandBraces(entry) {
		clean := strings.TrimPrefix(path.Clean(variant), "/")
		if strings.HasSuffix(variant, "/") {
			clean += "/"
		}
		paths = append(paths, clean)
	}
	return paths
}

func expandBraces(entry string) []string {
	if len(entry) > maxPathBytes {
		return []string{entry}
	}
	variants := []string{entry}
	for i := 0; i < len(variants); {
		head, tail, closed := strings.Cut(variants[i], "}")
		open := strings.LastIndexByte(head, '{')
		if !closed || open < 0 || !strings.Contains(head[open:], ",") {
			i++
			continue
		}
		var expanded []string
		for choice := range strings.SplitSeq(head[open+1:], ",") {
			expanded = append(expanded, head[:open]+strings.TrimSpace(choice)+tail)
		}
		if variants = slices.Replace(variants, i, i+1, expanded...); len(variants) > maxBraceVariants {
			return []string{entry}
		}
	}
	return variants
}
