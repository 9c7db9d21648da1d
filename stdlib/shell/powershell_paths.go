package shell

import "strings"

// slashed returns a path with forward slashes, and without the \\?\ of a long one.
func slashed(word Word) Word {
	word.Text = strings.ReplaceAll(strings.TrimPrefix(word.Text, `\\?\`), `\`, "/")
	word.shape = strings.ReplaceAll(word.shape, `\`, "/")
	return word
}

func hasDrive(path string) bool { return len(path) > 1 && path[1] == ':' && isLetter(path[:1]) }

// path returns the file that a word names to a cmdlet.
func (p *psWalker) path(word Word) Word {
	word = slashed(word)
	if word.Known && (word.Text == "~" || strings.HasPrefix(word.Text, "~/")) {
		home, rest := p.tilde(word.Text)
		p.plain, word = false, concat([]Word{home, known(rest)})
	}
	return word
}

// expand returns what the wildcards of a path match.
func (p *psWalker) expand(path Word, how globbing) (matches []Word) {
	if !path.Known {
		path.shape = globShape(path.shape)
	}
	if !path.Known || !hasWildcard(path.Text) {
		return []Word{path}
	}
	p.plain = false
	names, ok := p.disk.glob(p.folder, path.Text, how)
	if !ok {
		return []Word{{Text: path.Text, shape: globShape(path.Text)}}
	}
	for _, name := range names {
		matches = append(matches, known(name))
	}
	return matches
}

// isPathLike tells a word whose backslashes part folders from a message, a pattern or code.
func (p *psWalker) isPathLike(word Word) bool {
	text := word.shapeOrText()
	first, _, found := strings.Cut(text, `\`)
	if !found || strings.ContainsAny(text, "\n|\"<>") {
		return false
	}
	return !strings.ContainsAny(text, " ^$+") || hasDrive(text) || first != "" && p.disk.isFolder(p.folder.enter(known(first)).path)
}
