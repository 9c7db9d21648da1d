package gitsim

import (
	"context"
	"slices"

	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
	"planhooks/stdlib/shell"
)

func (c call) add() {
	args := c.arguments()
	takesNothing := len(args.Operands) == 0 && args.Unlisted == "" && !args.Has("-A --all -u --update -p --patch -i --interactive --pathspec-from-file")
	if takesNothing || args.Has("-n --dry-run -h --help") {
		return
	}
	takes := git.UnignoredFiles
	if args.Has("-u --update --renormalize --refresh") {
		takes = git.TrackedFiles
	} else if args.Has("-f --force") {
		takes = git.AllFiles
	}
	pathspecs := shell.Texts(args.Operands)
	partial := args.Has("--no-all") || args.Has("-N --intent-to-add --ignore-removal --refresh --chmod")
	c.addStep(c.unclear(), func(ctx context.Context, s *state) error {
		if partial && s.movedFiles {
			return c.afterMovedFiles()
		}
		ok, err := s.stage(ctx, c, pathspecs, takes, append([]string{"add"}, spellOut(args.Options)...))
		atRoot := files.Resolve(c.dir) == files.Resolve(s.repo.Root)
		whole := len(pathspecs) == 0 || len(pathspecs) == 1 && (pathspecs[0] == ":/" || pathspecs[0] == "." && atRoot)
		s.allAdded = s.allAdded || ok && whole && takes != git.TrackedFiles && len(c.config) == 0
		return err
	})
}

func (c call) updateIndex() {
	args := c.arguments()
	c.addStep(c.unclear(), func(ctx context.Context, s *state) error {
		if s.movedFiles {
			return c.afterMovedFiles()
		}
		if len(args.Operands) == 0 {
			return nil
		}
		_, err := s.stage(ctx, c, shell.Texts(args.Operands), git.AllFiles, append([]string{c.name}, spellOut(args.Options)...))
		return err
	})
}

func (c call) afterMovedFiles() error {
	return unpredictable("git %s follows a command that moves or restores files", c.name)
}

// stage runs a command that copies files from the work tree to the index.
func (s *state) stage(ctx context.Context, c call, pathspecs []string, takes git.FileSet, command []string) (ok bool, err error) {
	if err := s.useScratch(ctx); err != nil {
		return false, err
	}
	// With no pathspec, git add takes the whole tree wherever it runs.
	if len(pathspecs) == 0 {
		c.dir = s.repo.Root
	}
	if err := s.checkWrites(ctx, c, pathspecs, takes); err != nil {
		return false, err
	}
	var before map[string]git.Version
	if len(s.overlay) > 0 {
		if before, err = s.git.Entries(ctx); err != nil {
			return false, err
		}
	}
	runner := c.enter(s.git)
	if !slices.Contains(command, "--intent-to-add") && !slices.Contains(command, "-N") {
		if err := s.scratch.SkipLargeFiles(ctx, runner, pathspecs, takes); err != nil {
			return false, err
		}
	}
	// This sends new objects to one pack, which is much faster than a file for each.
	runner = runner.WithOptions("-c", "core.bigFileThreshold=0", "-c", "pack.compression=0")
	if ok, err = attempt(ctx, runner, slices.Concat(command, []string{"--"}, pathspecs)...); err != nil {
		return false, err
	}
	if !ok && (c.earlier.program != "" || len(s.written) > 0) {
		return false, unpredictable("git %s would fail as things stand, and an earlier command may change that", c.name)
	}
	return ok, s.applyOverlay(ctx, before)
}

// applyOverlay corrects the entries that git has just read from disk, where the overlay has other content.
func (s *state) applyOverlay(ctx context.Context, before map[string]git.Version) error {
	if len(s.overlay) == 0 {
		return nil
	}
	after, err := s.git.Entries(ctx)
	if err != nil {
		return err
	}
	corrected := map[string]git.Version{}
	for path, version := range s.overlay {
		if after[path] != before[path] {
			corrected[path] = version
		}
	}
	return s.git.SetEntries(ctx, corrected)
}

// unstage prepares a step that takes files out of the index.
func (s *state) unstage(ctx context.Context, c call) error {
	if s.movedFiles {
		return c.afterMovedFiles()
	}
	s.allAdded = false
	return s.useScratch(ctx)
}

func (c call) reset() {
	args := c.arguments()
	if args.Has("--hard --merge --keep") {
		c.giveUp(c.changedFiles())
		return
	}
	c.addStep(c.unclear(), func(ctx context.Context, s *state) error {
		target, pathspecs := s.head, shell.Texts(args.Operands)
		if len(pathspecs) > 0 && (args.Dashes > 0 || args.Dashes < 0 && !files.Exists(files.Absolute(c.dir, pathspecs[0]))) {
			commit, err := s.commitOf(ctx, pathspecs[0])
			if err != nil {
				return err
			}
			if commit != "" || pathspecs[0] == "HEAD" {
				target, pathspecs = commit, pathspecs[1:]
			} else if args.Dashes > 0 || args.Has("--soft") {
				return nil
			}
		}
		enter := c.enter
		if len(pathspecs) == 0 {
			s.moveHead(target)
			// With a pathspec, git reset leaves the real HEAD alone.
			pathspecs, enter = []string{":/"}, func(g git.Runner) git.Runner { return g }
		}
		if args.Has("--soft") {
			return nil
		}
		if err := s.unstage(ctx, c); err != nil {
			return err
		}
		source, err := s.git.Treeish(ctx, target)
		if err != nil {
			return err
		}
		command := []string{"reset", "--quiet"}
		if args.Has("-N --intent-to-add") {
			command = append(command, "-N")
		}
		_, err = attempt(ctx, enter(s.git), slices.Concat(command, []string{source, "--"}, pathspecs)...)
		return err
	})
}

func (s *state) moveHead(commit string) {
	s.head, s.merging = commit, nil
}

func (c call) restore() {
	args := c.arguments()
	source, hasSource := args.Last("-s --source")
	switch {
	case len(args.Operands) == 0 && c.unclear() == nil:
	case !args.Has("-S --staged") && !hasSource:
		c.discard(args)
	case !args.Has("-S --staged") || args.Has("-W --worktree") || hasSource && !source.Known:
		c.giveUp(c.changedFiles())
	default:
		c.addStep(c.unclear(), func(ctx context.Context, s *state) (err error) {
			commit := s.head
			if hasSource {
				commit, err = s.commitOf(ctx, source.Text)
			}
			if err != nil || commit == "" {
				return err
			}
			if err := s.unstage(ctx, c); err != nil {
				return err
			}
			_, err = attempt(ctx, c.enter(s.git), append([]string{"restore", "--staged", "--source=" + commit, "--"}, shell.Texts(args.Operands)...)...)
			return err
		})
	}
}
