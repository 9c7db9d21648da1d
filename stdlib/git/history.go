package git

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"planhooks/stdlib/lists"
)

const (
	// commitsPerDiff is how many commits share one git process.
	commitsPerDiff = 100
	// Past this many, a merge's files would not fit on a command line.
	maxMergePaths = 200
)

type loggedCommit struct {
	hash, message string
	parents       []string // [""] for a root commit
	time          time.Time
}

// readLog returns the commits that git log lists.
func readLog(ctx context.Context, query queryFunc, args ...string) (history []loggedCommit, err error) {
	out, err := query(ctx, slices.Concat(logFlags, []string{"--format=%H%x00%P%x00%at%x00%ct%x00%B"}, args, []string{"--"})...)
	for fields := splitNUL(out); len(fields) >= 5; fields = fields[5:] {
		authored, committed := seconds(fields[2]), seconds(fields[3])
		history = append(history, loggedCommit{
			hash: fields[0], parents: strings.Split(fields[1], " "),
			time: time.Unix(min(authored, committed), 0), message: strings.TrimSpace(fields[4]),
		})
	}
	return history, err
}

// commitsIn returns a batch of commits. The first that is asked for its content reads that of all but the merges.
func (r *Repo) commitsIn(git Runner, batch []loggedCommit) []*Commit {
	var plain, merges []loggedCommit
	contents := &lazy[[]Content]{load: func(ctx context.Context) ([]Content, error) { return git.diffCommits(ctx, plain) }}
	mergedPaths := &lazy[[][]string]{load: func(ctx context.Context) ([][]string, error) { return git.mergedPaths(ctx, merges) }}
	diffPlain := func(ctx context.Context, at int) (Content, error) {
		all, err := contents.get(ctx)
		if errors.Is(err, errTooLarge) && len(plain) > 1 {
			return git.diffCommit(ctx, plain[at])
		} else if err != nil {
			return Content{}, err
		}
		return all[at], nil
	}
	diffMerge := func(ctx context.Context, at int) (Content, error) {
		switch paths, err := mergedPaths.get(ctx); {
		case err != nil || len(paths[at]) == 0:
			return Content{}, err
		case len(paths[at]) > maxMergePaths:
			return git.diffCommit(ctx, merges[at])
		default:
			return git.diffCommit(ctx, merges[at], paths[at]...)
		}
	}
	commits := make([]*Commit, len(batch))
	for i, logged := range batch {
		group, diff := &plain, diffPlain
		if len(logged.parents) > 1 {
			group, diff = &merges, diffMerge
		}
		at := len(*group)
		*group = append(*group, logged)
		commits[i] = &Commit{Repo: r, Hash: logged.hash, Message: logged.message, Time: logged.time}
		commits[i].content.load = func(ctx context.Context) (Content, error) {
			content, err := diff(ctx, at)
			content.parentTree = r.Runner().treeOf(logged.parents[0])
			return content, err
		}
	}
	return commits
}

// mergedPaths returns for each merge the files that differ from all its parents. Against
// one parent, a merge holds all the work of the other, which may be years of it.
func (g Runner) mergedPaths(ctx context.Context, merges []loggedCommit) ([][]string, error) {
	var requests strings.Builder
	for _, merge := range merges {
		requests.WriteString(merge.hash + "\n" + endOfDiff)
	}
	g.wait, g.stdin = maxHistoryWait, requests.String()
	command := []string{"diff-tree", "--stdin", "-r", "-c", "--raw", "-z", "--combined-all-paths", "--no-commit-id"}
	out, err := g.Run(ctx, append(command, "--find-renames")...)
	if lacksObject(err) {
		out, err = g.Run(ctx, append(command, "-M100%")...)
	}
	paths := make([][]string, len(merges))
	for i := range paths {
		for out != "" && !strings.HasPrefix(out, endOfDiff) {
			var field string
			field, out, _ = strings.Cut(out, "\x00")
			if isRecord := strings.HasPrefix(field, "::") && strings.Contains(field, " "); !isRecord {
				paths[i] = append(paths[i], field)
			}
		}
		paths[i], out = lists.SortedSet(paths[i]), strings.TrimPrefix(out, endOfDiff)
	}
	return paths, err
}

func (g Runner) diffCommit(ctx context.Context, commit loggedCommit, paths ...string) (Content, error) {
	contents, err := g.diffCommits(ctx, []loggedCommit{commit}, paths...)
	if err != nil {
		return Content{}, err
	}
	return contents[0], nil
}

// diffCommits compares each commit with each of its parents, in one process.
func (g Runner) diffCommits(ctx context.Context, commits []loggedCommit, paths ...string) ([]Content, error) {
	var requests strings.Builder
	for _, commit := range commits {
		for _, parent := range commit.parents {
			// diff-tree repeats a line that names no commit.
			requests.WriteString(strings.TrimSpace(commit.hash+" "+parent) + "\n" + endOfDiff)
		}
	}
	git := g.WithStdin(requests.String())
	git.wait = maxHistoryWait
	command := []string{"diff-tree", "--stdin", "--root", "-r", "--no-commit-id"}
	diffs, err := git.diffs(ctx, strings.Count(requests.String(), endOfDiff), command, append([]string{"--"}, Literal(paths...)...))
	if err != nil {
		return nil, err
	}
	if err := g.recoverText(ctx, diffs); err != nil {
		return nil, err
	}
	noteLater(diffs)
	contents := make([]Content, len(commits))
	for i, commit := range commits {
		contents[i], diffs = combine(diffs[:len(commit.parents)]), diffs[len(commit.parents):]
	}
	return contents, nil
}
