package stdlib

import (
	"context"
	"errors"
	"slices"
	"time"

	lua "github.com/yuin/gopher-lua"

	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
)

// A line costs Lua about 700 bytes, so a larger commit's are made file by file.
const linesKeptInLua = 2000

var gitFunctions = []Function{
	{"branch", func(c *Call) any {
		if c.Commit != nil {
			return orNil(c.Commit.Branch)
		}
		return orNil(c.Branch())
	}},
	{"match_branch", func(c *Call) any { return c.Git.MatchBranch(c.text(1), c.globs(2)) }},
	{"changes", listChanges},
	{"find_added", findAdded},
	{"untracked", func(c *Call) any { return c.paths(c.commit().Untracked(c.Context())) }},
	{"modified", func(c *Call) any { return c.paths(c.repo().Modified(c.Context())) }},
	{"files", func(c *Call) any { return c.globs(1).Filter(c.paths(c.repo().Files(c.Context()))) }},
	{"committed", func(c *Call) any {
		if c.Git == nil {
			return nil
		}
		texts, err := c.Git.FileAt(c.Context(), c.path(1), "HEAD")
		c.Check(err)
		return orNil(files.Text([]byte(texts[0])))
	}},
	{"unignored", unignored},
	{"fingerprint", func(c *Call) any {
		fingerprint, err := c.commit().Fingerprint(c.Context())
		c.Check(err)
		return fingerprint
	}},
	{"log", listLog},
	{"worktree", func(c *Call) any {
		if c.Git == nil {
			return nil
		}
		return Record{{"root", c.Root}, {"linked", c.Git.GitDir != c.Git.CommonDir}}
	}},
}

func (c *Call) repo() *git.Repo {
	if c.Git == nil {
		c.Check(errors.New(c.Root + " is not a git repository"))
	}
	return c.Git
}

// gitContext ends after the settings' timeout, if there is one, so that a rule can do without git's answer.
func (c *Call) gitContext(settings *lua.LTable) (context.Context, context.CancelFunc) {
	seconds, isSet := settings.RawGetString("timeout").(lua.LNumber)
	if !isSet {
		return c.Context(), func() {}
	}
	return context.WithTimeout(c.Context(), time.Duration(float64(seconds)*float64(time.Second)))
}

// commit is the pending commit, or else what the index holds.
func (c *Call) commit() *git.Commit {
	if c.Commit != nil {
		return c.Commit
	}
	return c.repo().Staged().SeenFrom(c.Root)
}

func (c *Call) changes() []git.Change {
	changes, err := c.commit().Changes(c.Context())
	c.Check(err)
	return changes
}

func (c *Call) paths(paths []string, err error) []string {
	c.Check(err)
	return paths
}

func listChanges(c *Call) any {
	changes, total := c.changes(), 0
	for _, change := range changes {
		total += len(change.Added) + len(change.Removed)
	}
	var latest lineCache
	lines := func(lines []git.Line) any {
		if total <= linesKeptInLua || len(lines) == 0 {
			return mapped(lines, describeLine)
		}
		return transient(func(c *Call) any { return latest.get(c, lines) })
	}
	return mapped(changes, func(change git.Change) Record {
		return Record{
			{"path", change.Path},
			{"old_path", change.OldPath},
			{"status", change.Status},
			{"binary", change.Binary},
			{"added", lines(change.Added)},
			{"removed", lines(change.Removed)},
		}
	})
}

// lineCache keeps the last two lists, so that a loop over one file's added and
// removed lines does not make them anew at each step.
type lineCache [2]struct {
	first *git.Line
	table lua.LValue
}

func (l *lineCache) get(c *Call, lines []git.Line) lua.LValue {
	if l[0].first != &lines[0] {
		l[0], l[1] = l[1], l[0]
	}
	if l[0].first != &lines[0] {
		l[0].first, l[0].table = &lines[0], c.ToLua(c.ls, mapped(lines, describeLine))
	}
	return l[0].table
}

func describeLine(line git.Line) Record {
	return Record{{"number", line.Number}, {"text", lua.LString(line.Text)}}
}

func findAdded(c *Call) any {
	globs := files.Globs{"**"}
	if c.has(2) {
		globs = c.globs(2)
	}
	var found []Record
	for _, change := range c.changes() {
		if len(change.Added) == 0 || !globs.Match(change.Path) {
			continue
		}
		c.Check(c.Context().Err())
		pattern := c.regexp(1)
		for _, line := range change.Added {
			if pattern.MatchString(line.Text) {
				groups := pattern.FindStringSubmatch(line.Text)
				found = append(found, append(describeLine(line), Field{"path", change.Path}, Field{"match", groups[min(1, len(groups)-1)]}))
			}
		}
	}
	return found
}

func unignored(c *Call) any {
	paths := c.texts(1)
	// What a commit holds is not ignored, even if it was added by force.
	if c.Git == nil || len(paths) == 0 || c.Commit != nil {
		return paths
	}
	ignored, err := c.Git.Ignored(c.Context(), paths)
	c.Check(err)
	return slices.DeleteFunc(paths, func(path string) bool { return ignored[path] })
}

func listLog(c *Call) any {
	if c.Git == nil {
		return []Record{}
	}
	ctx, cancel := c.gitContext(c.settings(2, "timeout"))
	defer cancel()
	entries, err := c.Git.Log(ctx, c.countOr(1, 10))
	c.Check(err)
	return mapped(entries, func(entry git.LogEntry) Record {
		return Record{
			{"hash", entry.Hash},
			{"short", entry.Short},
			{"subject", lua.LString(entry.Subject)},
			{"author", entry.Author},
			{"time", entry.Time.Unix()},
		}
	})
}
