package gitsim

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
	"planhooks/stdlib/shell"
)

// shellEffects is what the earlier commands of a line have done outside git.
type shellEffects struct {
	writes   []write
	folders  []string // made by mkdir
	madeTemp bool     // mktemp has run
	program  string   // the last one that may have made files unseen
}

// write is a change that a command makes to a file, or to the files in a folder.
type write struct {
	path     string // absolute
	by       string
	remove   bool
	possible bool     // the command may leave the file alone
	endings  []string // in a folder, only files whose names end so; nil for all
}

func (e *shellEffects) note(command shell.Command) {
	switch command.Program {
	case "git":
		if name, _ := command.Subcommand(); slices.Contains([]string{"rm", "mv", "restore", "checkout"}, name) {
			return // these are simulated
		}
	case "mktemp":
		e.madeTemp = true
	case "cd", "pushd", "popd", "mkdir", "echo", "printf", "ls", "pwd", "cat", "head", "tail", "true", "test", "export", "set", "":
	default:
		e.program = command.Program
	}
	for _, w := range command.Writes {
		if !w.Folder {
			e.writes = append(e.writes, write{path: w.Path, by: command.Program, remove: w.Remove})
		} else if !w.Remove {
			e.folders = append(e.folders, w.Path)
		}
	}
	// After mktemp, text sent to a variable's path is a message or a note, outside the repo.
	toTemp := e.madeTemp && slices.Contains([]string{"cat", "echo", "printf", "rm"}, command.Program)
	if command.WritesUnknown && !toTemp {
		anywhere := write{path: command.Dir, by: cmp.Or(command.Program, "a redirect"), possible: true}
		if repo := git.Find(command.Dir); repo != nil {
			anywhere.path = repo.Root
		}
		e.writes = append(e.writes, anywhere)
	}
	for _, possible := range command.PossibleWrites {
		e.writes = append(e.writes, write{path: possible.Path, by: cmp.Or(command.Program, "a redirect"), possible: true, endings: possible.Endings})
	}
	e.writes = append(e.writes, generated(command)...)
}

// noteWrites takes in the writes since the last call, file by file.
func (s *state) noteWrites(ctx context.Context, earlier shellEffects) error {
	for ; s.seenWrites < len(earlier.writes); s.seenWrites++ {
		w := earlier.writes[s.seenWrites]
		if !w.remove {
			w.path = files.Resolve(w.path)
		}
		name, inside := s.repo.Relative(w.path)
		if _, above := files.Relative(w.path, files.Resolve(s.repo.Root)); above && !w.remove {
			name, inside = ".", true
		}
		if !inside || slices.Contains(strings.Split(name, "/"), ".git") {
			continue
		}
		if inner := git.Find(filepath.Dir(w.path)); inner != nil && len(files.Resolve(inner.Root)) > len(files.Resolve(s.repo.Root)) {
			continue
		}
		names := []string{name}
		if files.IsDir(w.path) {
			var err error
			if names, err = s.git.List(ctx, "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", git.Literal(name)[0]); err != nil {
				return err
			}
			if !w.remove && w.endings == nil {
				names, w.possible = append(names, strings.TrimPrefix(name+"/*", "./")), true // for the files that it adds
			}
		}
		for _, name := range names {
			if !w.covers(name) {
				continue
			}
			if earlier, ok := s.written[name]; !ok || !w.possible || earlier.possible {
				s.written[name] = w
			}
			if w.remove {
				s.overlay[name] = git.Version{}
			}
		}
	}
	return nil
}

func (w write) covers(name string) bool {
	return w.endings == nil || anyof.Suffix(name, w.endings...)
}

// checkWrites refuses if the command would take a file that the line has written.
func (s *state) checkWrites(ctx context.Context, c call, pathspecs []string, takes git.FileSet) error {
	if err := s.noteWrites(ctx, c.earlier); err != nil || len(s.written) == 0 {
		return err
	}
	// Git matches the pathspecs itself, against an index that holds only the written files.
	hash, err := s.git.Treeish(ctx, s.head)
	if err != nil {
		return err
	}
	probe, entries := s.scratch.EmptyIndex(), map[string]git.Version{}
	for path := range s.written {
		entries[strings.TrimSuffix(path, "/")] = git.PlainFile(hash)
	}
	if err := probe.SetEntries(ctx, entries); err != nil {
		return err
	}
	matched, err := c.enter(probe).List(ctx, append([]string{"ls-files", "-z", "--full-name", "--"}, pathspecs...)...)
	if err != nil || len(matched) == 0 {
		return git.IgnoreRefusal(err)
	}
	tracked, err := s.git.Entries(ctx)
	if err != nil {
		return err
	}
	var ignored map[string]bool
	if takes == git.UnignoredFiles {
		if ignored, err = s.repo.Ignored(ctx, matched); err != nil {
			return err
		}
	}
	for _, path := range matched {
		w := s.written[path]
		if _, isTracked := tracked[path]; isTracked || takes != git.TrackedFiles && !w.remove && !ignored[path] {
			return w.reason(path)
		}
	}
	return nil
}

func (w write) reason(path string) error {
	if w.possible {
		return unpredictable("%s may change %s before git takes it", w.by, path)
	}
	return unpredictable("the line changes %s before git takes it", path)
}
