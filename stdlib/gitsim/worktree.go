package gitsim

import (
	"cmp"
	"context"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
	"planhooks/stdlib/shell"
)

// The commands here change the work tree. They are never run on it: their
// effect is kept in state.overlay.

// discard simulates git restore and git checkout of files from the index.
func (c call) discard(args shell.Arguments) {
	c.addStep(c.unclear(), func(ctx context.Context, s *state) error {
		pathspecs := shell.Texts(args.Operands)
		if ok, err := attempt(ctx, c.enter(s.git), append([]string{"ls-files", "--error-unmatch", "--"}, pathspecs...)...); !ok {
			return err
		}
		side := ""
		for _, option := range args.Options {
			side = cmp.Or(map[string]string{"--ours": "2", "-2": "2", "--theirs": "3", "-3": "3"}[option.Name], side)
		}
		entries, err := c.enter(s.git).EntriesAtStage(ctx, side, pathspecs...)
		// Where the side has no file, git restore removes it. Otherwise git refuses, and changes nothing.
		removes := c.name == "restore" && side != ""
		for path, entry := range entries {
			if entry == git.Unmerged && !removes {
				return err
			} else if entry == git.Unmerged {
				entries[path] = git.Version{}
			}
		}
		s.setFiles(entries)
		return err
	})
}

func (s *state) setFiles(entries map[string]git.Version) {
	maps.Copy(s.overlay, entries)
	s.movedFiles = true
}

func (c call) remove() {
	args := c.arguments()
	if args.Has("-n --dry-run") || len(args.Operands) == 0 && c.unclear() == nil {
		return
	}
	c.addStep(c.unclear(), func(ctx context.Context, s *state) error {
		prepare := s.useScratch
		if args.Has("--cached") {
			prepare = func(ctx context.Context) error { return s.unstage(ctx, c) }
		}
		if err := prepare(ctx); err != nil {
			return err
		}
		runner, pathspecs := c.enter(s.git), shell.Texts(args.Operands)
		rm := func(extra ...string) (bool, error) {
			return attempt(ctx, runner, slices.Concat([]string{"rm"}, spellOut(args.Options), extra, []string{"--"}, pathspecs)...)
		}
		removed, err := runner.Entries(ctx, pathspecs...)
		if err != nil {
			return git.IgnoreRefusal(err)
		}
		// Git guards changes against the real HEAD and files, so it can be asked only while those hold.
		ok := args.Has("-f --force")
		if !ok && s.head == s.realHead && len(s.overlay) == 0 {
			ok, err = rm("--dry-run")
		} else if !ok {
			ok, err = s.removable(ctx, removed, args.Has("--cached"))
		}
		if !ok {
			return err
		}
		if ok, err := rm("--cached", "--force"); !ok || args.Has("--cached") {
			return err
		}
		for path := range removed {
			removed[path] = git.Version{}
		}
		s.setFiles(removed)
		return nil
	})
}

// removable reports whether git rm would drop the entries without --force.
func (s *state) removable(ctx context.Context, entries map[string]git.Version, cached bool) (bool, error) {
	head, err := s.headIndex(ctx)
	if err != nil {
		return false, err
	}
	committed, err := head.Entries(ctx)
	if err != nil {
		return false, err
	}
	onDisk, err := s.workTreeVersions(ctx, slices.Collect(maps.Keys(entries)))
	for path, staged := range entries {
		inHead, inFile := staged == committed[path], staged == onDisk[path]
		if safe := inHead && inFile || cached && (inHead || inFile); !safe && s.hasFile(path) {
			return false, err
		}
	}
	return err == nil, err
}

func (c call) move() {
	args := c.arguments()
	if args.Has("-n --dry-run") || len(args.Operands) < 2 && c.unclear() == nil {
		return
	}
	c.addStep(c.unclear(), func(ctx context.Context, s *state) error {
		if err := s.useScratch(ctx); err != nil {
			return err
		}
		index, err := s.git.Entries(ctx)
		if err != nil {
			return err
		}
		moves, sources := s.planMoves(c, args, index)
		if len(moves) == 0 {
			return nil
		}
		c.dir, c.pathspecMode = s.repo.Root, nil
		if err := s.checkWrites(ctx, c, git.Literal(sources...), git.UnignoredFiles); err != nil {
			return err
		}
		carried, err := s.git.List(ctx, append([]string{"ls-files", "-z", "--others", "--exclude-standard", "--"}, git.Literal(sources...)...)...)
		if err != nil {
			return err
		}
		for _, path := range carried {
			if _, overlaid := s.overlay[path]; !overlaid {
				return unpredictable("git mv carries the untracked file %s along", path)
			}
		}
		onDisk, err := s.workTreeVersions(ctx, slices.Collect(maps.Keys(moves)))
		if err != nil {
			return err
		}
		staged, versions := map[string]git.Version{}, map[string]git.Version{}
		for from, to := range moves {
			staged[from], staged[to] = git.Version{}, index[from]
			versions[from], versions[to] = git.Version{}, onDisk[from]
		}
		s.setFiles(versions)
		return s.git.SetEntries(ctx, staged)
	})
}

// planMoves maps each tracked file to its new path. It returns none if git mv would refuse.
func (s *state) planMoves(c call, args shell.Arguments, index map[string]git.Version) (moves map[string]string, sources []string) {
	operands := shell.Texts(args.Operands)
	last := operands[len(operands)-1]
	target, inside := s.repo.Relative(inFolder(c.dir, last))
	intoFolder := s.hasFolder(c, target)
	if !inside || len(operands) > 2 && !intoFolder {
		return nil, nil
	}
	moves = map[string]string{}
	for _, operand := range operands[:len(operands)-1] {
		from, _ := s.repo.Relative(inFolder(c.dir, operand))
		to := target
		if intoFolder {
			to = path.Join(target, path.Base(from))
		}
		found := map[string]string{}
		if _, isFile := index[from]; isFile {
			found[from] = to
		} else {
			for name := range index {
				if rest, ok := strings.CutPrefix(name, from+"/"); ok {
					found[name] = to + "/" + rest
				}
			}
		}
		possible := len(found) > 0 && from != to && (args.Has("-f --force") || !s.hasFile(to))
		for name := range found {
			possible = possible && s.hasFile(name)
		}
		if possible {
			maps.Copy(moves, found)
			sources = append(sources, from)
		} else if !args.Has("-k --skip") {
			return nil, nil
		}
	}
	return moves, sources
}

func (s *state) hasFile(name string) bool {
	if version, ok := s.overlay[name]; ok {
		return version != git.Version{}
	}
	return files.Exists(filepath.Join(s.repo.Root, name))
}

func (s *state) hasFolder(c call, name string) bool {
	dir := files.Resolve(filepath.Join(s.repo.Root, name))
	for file := range s.overlay {
		if strings.HasPrefix(file, name+"/") && s.hasFile(file) {
			return true
		}
	}
	return files.IsDir(dir) || slices.ContainsFunc(c.earlier.folders, func(made string) bool {
		_, inside := files.Relative(dir, files.Resolve(made))
		return inside
	})
}

// workTreeVersions returns what each path would hold at this point of the line.
func (s *state) workTreeVersions(ctx context.Context, paths []string) (map[string]git.Version, error) {
	spare := s.scratch.EmptyIndex()
	known, onDisk, err := s.splitOverlay(ctx, paths)
	if err != nil {
		return nil, err
	}
	if err := spare.AddFiles(ctx, onDisk); err != nil {
		return nil, err
	}
	versions, err := spare.Entries(ctx)
	maps.Copy(versions, known)
	return versions, err
}

// splitOverlay parts the paths whose entries are known from those that git must read.
func (s *state) splitOverlay(ctx context.Context, paths []string) (known map[string]git.Version, onDisk []string, err error) {
	placeholders, err := s.scratch.Placeholders(ctx, paths)
	known = map[string]git.Version{}
	for _, path := range paths {
		if version, ok := s.overlay[path]; ok {
			known[path] = version
		} else if version, ok := placeholders[path]; ok {
			known[path] = version
		} else {
			onDisk = append(onDisk, path)
		}
	}
	return known, onDisk, err
}
