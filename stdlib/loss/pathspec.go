package loss

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"planhooks/stdlib/files"
	"planhooks/stdlib/shell"
)

// pathspecs select files as git's do.
type pathspecs struct {
	include, exclude []pathspec
	unknown          bool // only the shell knows one of them
}

type pathspec struct {
	pattern              string // from the root, where "" is everything
	literal, glob, icase bool
}

// readPathspecs reads the words of a command that runs in dir. With none, they select everything.
func (r *repo) readPathspecs(dir string, words []shell.Word) (p pathspecs) {
	for _, word := range words {
		if !word.Known {
			p.unknown = true
			continue
		}
		magic, text := cutMagic(word.Text)
		has := func(names ...string) bool {
			return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(magic, name) })
		}
		from := dir
		if has("top", "/") {
			from = r.root
		}
		name, inside := files.Relative(r.root, filepath.Clean(files.Absolute(from, text)))
		if !inside {
			if name, inside = r.Relative(files.Absolute(from, text)); !inside {
				name = "../" // which matches nothing
			}
		}
		if name == "." {
			name = ""
		}
		spec := pathspec{name, has("literal") || !strings.ContainsAny(text, "*?["), has("glob"), has("icase")}
		if has("exclude", "!", "^") {
			p.exclude = append(p.exclude, spec)
		} else {
			p.include = append(p.include, spec)
		}
	}
	return p
}

// cutMagic splits :(top,glob)text and :/!text.
func cutMagic(word string) (magic []string, text string) {
	if long, ok := strings.CutPrefix(word, ":("); ok {
		list, text, _ := strings.Cut(long, ")")
		return strings.Split(list, ","), text
	}
	if short, ok := strings.CutPrefix(word, ":"); ok {
		text = strings.TrimLeft(short, "/!^")
		return strings.Split(short[:len(short)-len(text)], ""), strings.TrimPrefix(text, ":")
	}
	return nil, word
}

func (s pathspec) matches(name string) bool {
	pattern := s.pattern
	if s.icase {
		pattern, name = strings.ToLower(pattern), strings.ToLower(name)
	}
	if isAtOrUnder(name, pattern) || s.literal {
		return isAtOrUnder(name, pattern)
	}
	if s.glob {
		return doublestar.MatchUnvalidated(pattern, name)
	}
	// Without that magic, a star also matches a slash.
	flat := strings.NewReplacer("/", "\x00", "[!", "[^")
	ok, _ := path.Match(flat.Replace(pattern), strings.ReplaceAll(name, "/", "\x00"))
	return ok
}

// surelyTake reports whether they select a file, whatever an unknown word stands for.
func (p pathspecs) surelyTake(name string) bool {
	matches := func(s pathspec) bool { return s.matches(name) }
	return (len(p.include) == 0 && !p.unknown || slices.ContainsFunc(p.include, matches)) && !slices.ContainsFunc(p.exclude, matches)
}

func (p pathspecs) mayTake(name string) bool { return p.unknown || p.surelyTake(name) }

// within returns the parts of a file or folder in which they may select something.
func (p pathspecs) within(name string) (parts []string) {
	if p.mayTake(name) || !p.areLiteral() {
		return []string{name}
	}
	for _, s := range p.include {
		if isAtOrUnder(s.pattern, name) {
			parts = append(parts, s.pattern)
		}
	}
	return parts
}

func (p pathspecs) areLiteral() bool {
	return !slices.ContainsFunc(p.include, func(s pathspec) bool { return !s.literal || s.icase })
}
