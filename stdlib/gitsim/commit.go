package gitsim

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
	"planhooks/stdlib/lists"
	"planhooks/stdlib/shell"
)

// commit plans a git commit. It returns nil for one that commits nothing, such as a dry run.
func (c call) commit() *git.Commit {
	args := c.arguments()
	if args.Has("-h --help") || args.Has("--dry-run") || args.Has("--short --porcelain --long -z --null") {
		return nil
	}
	unclear, result := cmp.Or(c.unknown, c.unclear()), &outcome{}
	if !c.conditional {
		unclear = cmp.Or(unclear, c.mayUnstage)
	}
	takesIndexAsItIs := len(c.steps) == 0 && len(c.earlier.writes) == 0 && unclear == nil &&
		len(args.Operands) == 0 && !args.Has("-a --all -o --only --amend --fixup")
	var commit *git.Commit
	commit = c.addAction(step{outcome: result, run: func(ctx context.Context, s *state) (err error) {
		if unclear != nil {
			return unclear
		}
		if result.content, err = s.commit(ctx, c, args, commit); err != nil {
			return err
		}
		result.untracked, err = s.untracked(ctx, c.earlier)
		return err
	}})
	if takesIndexAsItIs {
		commit = c.repo.IndexCommit(c.branch) // which needs no copy of the index
		c.indexCommit = commit
	}
	commit.Message = c.message(args)
	c.noteCommit(commit, result)
	return commit
}

// message returns the text that -m or -F gives, or "" if any of it is unknown.
func (c call) message(args shell.Arguments) string {
	if file, ok := args.Last("-F --file"); ok && file.Known {
		if file.Text == "-" || file.Text == "/dev/stdin" {
			if c.stdin == nil {
				return ""
			}
			return strings.TrimSpace(knownText(*c.stdin))
		}
		path := inFolder(c.dir, file.Text)
		rewritten := slices.ContainsFunc(c.earlier.writes, func(w write) bool { return filepath.Clean(w.path) == path })
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || rewritten {
			return ""
		}
		text, _ := files.ReadText(os.DirFS(filepath.Dir(path)), filepath.Base(path))
		return strings.TrimSpace(text)
	}
	var paragraphs []string
	for _, paragraph := range args.Values("-m --message") {
		if !paragraph.Known {
			return ""
		}
		paragraphs = append(paragraphs, strings.TrimSpace(paragraph.Text))
	}
	return strings.Join(paragraphs, "\n\n")
}

// commit returns what the command would commit, and prepares the move of HEAD.
func (s *state) commit(ctx context.Context, c call, args shell.Arguments, commit *git.Commit) (git.Content, error) {
	index, ok, err := s.indexToCommit(ctx, c, args)
	if !ok || err != nil {
		return git.Content{}, err
	}
	parents := append([]string{s.head}, s.merging...)
	if args.Has("--amend") {
		list, err := s.git.Value(ctx, "rev-parse", s.head+"^@")
		if err != nil {
			return git.Content{}, err
		}
		parents = strings.Split(list, "\n")
	}
	content, err := index.IndexContent(ctx, s.head, parents)
	if err == nil && (!content.IsEmpty() || len(parents) > 1 || args.Has("--amend --allow-empty")) {
		s.finishCommit = func(ctx context.Context) error { return s.makeCommit(ctx, index, parents, commit) }
	}
	return content, err
}

// indexToCommit stages what the command stages, and returns a git on the index
// that it commits. It reports false if git would refuse.
func (s *state) indexToCommit(ctx context.Context, c call, args shell.Arguments) (index git.Runner, ok bool, err error) {
	if err := s.useScratch(ctx); err != nil {
		return index, false, err
	}
	pathspecs := shell.Texts(args.Operands)
	fixup, _ := args.Last("--fixup")
	switch {
	case args.Has("-a --all") && len(pathspecs) > 0, args.Has("--amend") && s.head == "":
		return index, false, nil
	case args.Has("-a --all") || args.Has("-i --include") && len(pathspecs) > 0:
		// Where git add refuses a pathspec, some versions of git commit pass over it.
		if ok, err = s.stage(ctx, c, pathspecs, git.TrackedFiles, []string{"add", "--update"}); err == nil && !ok {
			err = unpredictable("git commit names a path that git does not track")
		}
		return s.git, ok, err
	case len(pathspecs) > 0 || args.Has("-o --only") || strings.HasPrefix(fixup.Text, "reword:"):
		return s.partialIndex(ctx, c, pathspecs)
	}
	return s.git, true, nil
}

// partialIndex builds the index of a commit of named paths: HEAD, with those paths as the work tree has them.
func (s *state) partialIndex(ctx context.Context, c call, pathspecs []string) (index git.Runner, ok bool, err error) {
	if index, err = s.headIndex(ctx); err != nil || len(pathspecs) == 0 {
		return index, err == nil, err
	}
	list := []string{"ls-files", "-z", "-t", "--full-name", "--error-unmatch"}
	if s.head != "" {
		list = append(list, "--with-tree="+s.head)
	}
	if err := s.checkWrites(ctx, c, pathspecs, git.TrackedFiles); err != nil {
		return index, false, err
	}
	records, err := c.enter(s.git).List(ctx, slices.Concat(list, []string{"--"}, pathspecs)...)
	if err != nil || len(s.merging) > 0 {
		return index, false, git.IgnoreRefusal(err)
	}
	var paths []string
	for _, record := range records {
		if tag, path, _ := strings.Cut(record, " "); tag != "S" { // outside a sparse checkout
			paths = append(paths, path)
		}
	}
	known, onDisk, err := s.splitOverlay(ctx, lists.SortedSet(paths))
	if err != nil {
		return index, false, err
	}
	for _, runner := range []git.Runner{s.git, index} {
		if err := errors.Join(runner.AddFiles(ctx, onDisk), runner.SetEntries(ctx, known)); err != nil {
			return index, false, err
		}
	}
	return index, true, nil
}

// makeCommit makes the commit among the scratch objects, for the steps that follow.
func (s *state) makeCommit(ctx context.Context, index git.Runner, parents []string, commit *git.Commit) error {
	tree, err := index.Value(ctx, "write-tree", "--missing-ok")
	if err != nil {
		if exit, ok := errors.AsType[*git.ExitError](err); ok && strings.Contains(exit.Stderr, "unmerged") {
			return nil // git refuses that commit too
		}
		return err
	}
	command := []string{"commit-tree", "--no-gpg-sign", "-m", "simulated", tree}
	for _, parent := range parents {
		if parent != "" {
			command = append(command, "-p", parent)
		}
	}
	runner := index.WithEnv("GIT_AUTHOR_NAME=planhooks", "GIT_AUTHOR_EMAIL=", "GIT_COMMITTER_NAME=planhooks", "GIT_COMMITTER_EMAIL=")
	hash, err := runner.Value(ctx, command...)
	if err == nil {
		s.moveHead(hash)
		s.made[commit] = hash
	}
	return err
}
