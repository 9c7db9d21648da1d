package engine

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"planhooks/runtime/event"
	"planhooks/stdlib/anyof"
	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
	"planhooks/stdlib/shell"
)

// This file matches the key content against the lines that an action adds.

// matchContent finds the lines, and narrows the rule's paths to their files.
func (r *run) matchContent(ctx context.Context) error {
	paths, err := r.paths(ctx)
	if err != nil || len(paths) == 0 {
		return err
	}
	var patterns linePatterns
	for _, pattern := range r.rule.Content {
		patterns = append(patterns, regexp.MustCompile(pattern)) // the manifest's were checked
	}
	addedTo := func(path string) ([]git.Line, error) { return r.addedByTool(ctx, path, patterns) }
	if r.trigger.commit != nil {
		changes, _ := r.trigger.commit.Changes(ctx) // paths has just had them
		byPath := make(map[string]*git.Change, len(changes))
		for i := range changes {
			byPath[changes[i].Path] = &changes[i]
		}
		addedTo = func(path string) ([]git.Line, error) {
			if change := byPath[path]; change != nil {
				return patterns.newIn(change.Added, change.Removed), nil
			}
			return nil, nil
		}
	}
	r.matchedPaths = []string{}
	for _, path := range paths {
		if r.isOwnManifest(path) {
			continue
		}
		lines, err := addedTo(path)
		if err != nil {
			return err
		} else if len(lines) > 0 {
			r.matchedPaths = append(r.matchedPaths, path)
		}
		for _, line := range lines {
			r.matchedLines = append(r.matchedLines, files.Place{Path: path, Line: line.Number})
		}
	}
	return nil
}

// isOwnManifest reports whether a file is the manifest that sets the rule's content, where a pattern
// such as TODO would match itself. It is false if the rule's paths name that manifest.
func (r *run) isOwnManifest(path string) bool {
	return path == r.rule.ManifestOf("content") && !r.rule.NamesManifests() && !slices.Contains(r.rule.Paths, path)
}

// addedByTool gives the matching lines that a tool call adds to a file, or has added.
func (r *run) addedByTool(ctx context.Context, path string, patterns linePatterns) ([]git.Line, error) {
	t := r.trigger
	own := t.writesTo(path)
	isDone := event.PhaseOf(t.name) == event.AfterTool
	showsText := func(file fileAccess) bool {
		return file.change != nil || file.content != nil || literalOutput(file.command) != ""
	}
	if len(own) == 0 || !isDone && !slices.ContainsFunc(own, showsText) {
		return nil, nil
	}
	dir, name := filepath.Split(filepath.FromSlash(own[0].absolute))
	text, err := files.ReadText(files.Dir(dir), name)
	if _, isNoText := errors.AsType[*files.Error](err); isDone && (isNoText || strings.Contains(text, "\x00")) {
		return nil, nil
	} else if err != nil && !isNoText && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if original := r.engine.event.Original; original != nil {
		if before := original(); before != nil {
			return patterns.between(*before, text), nil
		}
	}
	if isDone {
		return t.addedByEndedCall(ctx, own, text, patterns)
	}
	if after, known := t.textAfter(path, text); known {
		return patterns.between(text, after), nil
	}
	// The new text is known, but not its place. A tool may forgive a difference in spaces, for example.
	var lines []git.Line
	for _, replacement := range excerptsOf(own, text) {
		for _, line := range patterns.between(replacement.Old, replacement.New) {
			lines = append(lines, git.Line{Text: line.Text})
		}
	}
	return lines, nil
}

// addedByEndedCall is addedByTool after the call has run. It undoes the call's replacements to get the old text;
// if that is not possible, it compares the file with its last commit.
func (t *trigger) addedByEndedCall(ctx context.Context, own []fileAccess, text string, patterns linePatterns) ([]git.Line, error) {
	if patterns.between("", text) == nil {
		return nil, nil
	}
	replacements := replacementsOf(own)
	before, known := text, replacements != nil
	for _, replacement := range slices.Backward(replacements) {
		added := files.Text([]byte(replacement.New))
		if count := strings.Count(before, added); added != "" {
			known = known && (count == 1 || count > 1 && replacement.All)
			before = strings.ReplaceAll(before, added, files.Text([]byte(replacement.Old)))
		}
	}
	if known {
		return patterns.between(before, text), nil
	}
	if before = ""; own[0].path != "" && t.workspace.Git != nil {
		stored, err := t.workspace.Git.Holding(own[0].path).FileAt(ctx, own[0].path, "HEAD")
		if err != nil {
			return nil, err
		}
		before = files.Text([]byte(stored[0]))
	}
	lines := patterns.between(before, text)
	if replacements != nil {
		lines = slices.DeleteFunc(lines, func(line git.Line) bool { return !containsNewText(replacements, line.Text) })
	}
	return lines, nil
}

// containsNewText reports whether a line contains a line of the replacements' new text, and so may come from them.
func containsNewText(replacements []event.Replacement, line string) bool {
	for _, replacement := range replacements {
		for part := range strings.Lines(replacement.New) {
			if part = strings.TrimSpace(part); part != "" && strings.Contains(line, part) {
				return true
			}
		}
	}
	return false
}

// writesTo lists the ways in which the action writes a file.
func (t *trigger) writesTo(path string) (own []fileAccess) {
	for _, file := range t.accesses {
		if !file.read && !file.removes && (file.name() == path || file.alias == path) {
			own = append(own, file)
		}
	}
	return own
}

func replacementsOf(accesses []fileAccess) (replacements []event.Replacement) {
	for _, file := range accesses {
		if file.change != nil {
			replacements = append(replacements, file.change.Replacements...)
		}
	}
	return replacements
}

// excerptsOf lists the pieces of new text that the action shows, each with what it replaces in a file's text.
func excerptsOf(accesses []fileAccess, text string) []event.Replacement {
	excerpts := replacementsOf(accesses)
	for _, file := range accesses {
		switch {
		case file.change != nil:
			excerpts = append(excerpts, file.change.Excerpts...)
		case file.appends:
			excerpts = append(excerpts, event.Replacement{New: literalOutput(file.command)})
		default:
			excerpts = append(excerpts, event.Replacement{Old: text, New: literalOutput(file.command)})
		}
	}
	return excerpts
}

// literalOutput gives the text that cat, tee, echo or printf would write to a file, as far as the command
// line shows it, or "". It is good for matching lines, but not exact to the byte.
func literalOutput(command *shell.Command) string {
	if command == nil {
		return ""
	}
	isRedirected := command.Output != nil && len(command.Writes) == 1 && command.Output.File == command.Writes[0].Path
	withBreaks := strings.NewReplacer(`\n`, "\n", `\t`, "\t").Replace
	switch words := shell.Texts(command.Args); {
	case command.Stdin != nil && (command.Program == "tee" || command.Program == "cat" && len(words) == 0):
		return command.Stdin.Text
	case isRedirected && command.Program == "printf":
		return withBreaks(strings.Join(words, "\n"))
	case isRedirected && command.Program == "echo":
		if len(words) > 0 && anyof.Word(words[0], "-e -n -en -ne") {
			words = words[1:]
		}
		return withBreaks(strings.Join(words, " "))
	}
	return ""
}

type linePatterns []*regexp.Regexp

func (p linePatterns) match(line git.Line) bool {
	return slices.ContainsFunc(p, func(pattern *regexp.Regexp) bool { return pattern.MatchString(line.Text) })
}

// newIn gives the added lines that match, less those that were only moved or indented.
func (p linePatterns) newIn(added, removed []git.Line) (found []git.Line) {
	had := map[string]int{}
	for _, line := range removed {
		if p.match(line) {
			had[strings.TrimSpace(line.Text)]++
		}
	}
	for _, line := range added {
		if !p.match(line) {
			continue
		} else if bare := strings.TrimSpace(line.Text); had[bare] > 0 {
			had[bare]--
		} else {
			found = append(found, line)
		}
	}
	return found
}

// between is newIn for two versions of a text. The lines with which both start and end are left out,
// so that a new line is told from an old one of the same words.
func (p linePatterns) between(before, after string) []git.Line {
	old, now := numbered(before), numbered(after)
	for len(old) > 0 && len(now) > 0 && old[0].Text == now[0].Text {
		old, now = old[1:], now[1:]
	}
	for len(old) > 0 && len(now) > 0 && old[len(old)-1].Text == now[len(now)-1].Text {
		old, now = old[:len(old)-1], now[:len(now)-1]
	}
	return p.newIn(now, old)
}

func numbered(text string) []git.Line {
	lines := make([]git.Line, 0, strings.Count(text, "\n")+1)
	for line := range strings.Lines(strings.TrimPrefix(text, "\uFEFF")) {
		lines = append(lines, git.Line{Number: len(lines) + 1, Text: strings.TrimRight(line, "\r\n")})
	}
	return lines
}
