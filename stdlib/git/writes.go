package git

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/files"
	"planhooks/stdlib/shell"
)

// write is a change that a command makes to a file, or to the files in a folder.
type write struct {
	path    string // absolute
	by      string
	remove  bool
	guessed bool     // the command may leave the file alone
	endings []string // in a folder, only files whose names end so; nil for all
}

func (p *past) note(command shell.Command) {
	switch command.Program {
	case "git":
		if name, _ := command.Subcommand(); slices.Contains([]string{"rm", "mv", "restore", "checkout"}, name) {
			return // these are rehearsed
		}
	case "mktemp":
		p.madeTemp = true
	case "cd", "pushd", "popd", "mkdir", "echo", "printf", "ls", "pwd", "cat", "head", "tail", "true", "test", "export", "set", "":
	default:
		p.program = command.Program
	}
	for _, w := range command.Writes {
		if !w.Folder {
			p.writes = append(p.writes, write{path: w.Path, by: command.Program, remove: w.Remove})
		} else if !w.Remove {
			p.folders = append(p.folders, w.Path)
		}
	}
	// After mktemp, text sent to a variable's path is a message or a note, outside the repo.
	toTemp := p.madeTemp && slices.Contains([]string{"cat", "echo", "printf", "rm"}, command.Program)
	if command.WritesUnknown && !toTemp {
		anywhere := write{path: command.Dir, by: cmp.Or(command.Program, "a redirect"), guessed: true}
		if repo := Find(command.Dir); repo != nil {
			anywhere.path = repo.Root
		}
		p.writes = append(p.writes, anywhere)
	}
	for _, guess := range command.Guesses {
		p.writes = append(p.writes, write{path: guess.Path, by: cmp.Or(command.Program, "a redirect"), guessed: true, endings: guess.Endings})
	}
	p.writes = append(p.writes, generated(command)...)
}

// noteWrites takes in the writes since the last call, file by file.
func (r *rehearsal) noteWrites(ctx context.Context, past past) error {
	for ; r.seenWrites < len(past.writes); r.seenWrites++ {
		w := past.writes[r.seenWrites]
		if !w.remove {
			w.path = files.Resolve(w.path)
		}
		name, inside := r.repo.relative(w.path)
		if _, above := files.Relative(w.path, files.Resolve(r.repo.Root)); above && !w.remove {
			name, inside = ".", true
		}
		if !inside || slices.Contains(strings.Split(name, "/"), ".git") {
			continue
		}
		if inner := Find(filepath.Dir(w.path)); inner != nil && len(files.Resolve(inner.Root)) > len(files.Resolve(r.repo.Root)) {
			continue
		}
		names := []string{name}
		if isDir(w.path) {
			var err error
			if names, err = r.git.list(ctx, "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", literal(name)[0]); err != nil {
				return err
			}
			if !w.remove && w.endings == nil {
				names, w.guessed = append(names, strings.TrimPrefix(name+"/*", "./")), true // for the files that it adds
			}
		}
		for _, name := range names {
			if !w.covers(name) {
				continue
			}
			if earlier, ok := r.written[name]; !ok || !w.guessed || earlier.guessed {
				r.written[name] = w
			}
			if w.remove {
				r.pinned[name] = version{}
			}
		}
	}
	return nil
}

func (w write) covers(name string) bool {
	return w.endings == nil || anyof.Suffix(name, w.endings...)
}

// reach is which files a command takes among those that its pathspecs match.
type reach int

const (
	trackedFiles reach = iota
	unignoredFiles
	allFiles
)

// checkWrites refuses if the command would take a file that the line has written.
func (r *rehearsal) checkWrites(ctx context.Context, c call, pathspecs []string, takes reach) error {
	if err := r.noteWrites(ctx, c.past); err != nil || len(r.written) == 0 {
		return err
	}
	// Git matches the pathspecs itself, against an index that holds only the written files.
	hash, err := r.git.treeish(ctx, r.head)
	if err != nil {
		return err
	}
	probe, entries := r.spareIndex(), map[string]version{}
	for path := range r.written {
		entries[strings.TrimSuffix(path, "/")] = version{"100644", hash}
	}
	if err := probe.setEntries(ctx, entries); err != nil {
		return err
	}
	matched, err := c.enter(probe).list(ctx, append([]string{"ls-files", "-z", "--full-name", "--"}, pathspecs...)...)
	if err != nil || len(matched) == 0 {
		return unlessUsersFault(err)
	}
	tracked, err := r.git.entries(ctx)
	if err != nil {
		return err
	}
	var ignored map[string]bool
	if takes == unignoredFiles {
		if ignored, err = r.repo.Ignored(ctx, matched); err != nil {
			return err
		}
	}
	for _, path := range matched {
		w := r.written[path]
		if _, isTracked := tracked[path]; isTracked || takes != trackedFiles && !w.remove && !ignored[path] {
			return w.refusal(path)
		}
	}
	return nil
}

func (w write) refusal(path string) error {
	if w.guessed {
		return unpredictable("%s may change %s before git takes it", w.by, path)
	}
	return unpredictable("the line changes %s before git takes it", path)
}
