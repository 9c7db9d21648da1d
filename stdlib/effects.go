package stdlib

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	lua "github.com/yuin/gopher-lua"

	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
	"planhooks/stdlib/gitsim"
	"planhooks/stdlib/loss"
	"planhooks/stdlib/reads"
	"planhooks/stdlib/secret"
)

// Effects is what the engine knows of an action before it happens.
type Effects interface {
	// Losses gives what the shell line would destroy.
	Losses(ctx context.Context) ([]loss.Loss, error)
	// SaveLosses stores a copy of that, once. The id is "" if it holds nothing, and in a dry run.
	SaveLosses(ctx context.Context) (id string, incomplete error)
	// Printed gives the files whose content would reach the model, as far as the rule's prints take them.
	Printed() []PrintedFile
	// WouldChange is false if the action is sure to leave a file as it is.
	WouldChange(ctx context.Context, path string) bool
}

// PrintedFile is one with the name that rules know it by.
type PrintedFile struct {
	reads.File
	Name string
}

// lossTimeout is how long the search for losses may take, and then their copy. Both leave a rule the time to ask.
const lossTimeout = 5 * time.Second

var errSlow = errors.New("it takes too long")

func (c *Call) withLossTimeout() (context.Context, context.CancelFunc) {
	limit := lossTimeout
	if deadline, ok := c.Context().Deadline(); ok {
		limit = min(limit, time.Until(deadline)*2/3)
	}
	return context.WithTimeoutCause(c.Context(), limit, errSlow)
}

func findLosses(c *Call) any {
	ctx, cancel := c.withLossTimeout()
	defer cancel()
	losses, err := c.Engine.Losses(ctx)
	if err != nil {
		return results{nil, err.Error()}
	}
	return c.describeLosses(losses)
}

func saveLosses(c *Call) any {
	ctx, cancel := c.withLossTimeout()
	defer cancel()
	id, err := c.Engine.SaveLosses(ctx)
	if err != nil {
		return results{orNil(id), err.Error()}
	}
	return orNil(id)
}

func findWork(c *Call) any {
	ctx, cancel := c.gitContext(c.settings(1, "timeout"))
	defer cancel()
	work, err := loss.Work(ctx, c.Root)
	c.Check(err)
	return c.describeLosses(work)
}

func (c *Call) describeLosses(losses []loss.Loss) []Record {
	name := func(path string) string {
		if filepath.IsAbs(path) {
			path, _ = c.Path(path)
		}
		return path
	}
	return mapped(slices.DeleteFunc(slices.Clone(losses), func(one loss.Loss) bool { return one.Empty }), func(one loss.Loss) Record {
		record := Record{
			{"kind", string(one.Kind)},
			{"path", name(one.Path)},
			{"base", one.Base},
			{"by", one.By},
			{"size", one.Size},
			{"outside", one.Outside},
			{"too_large", one.TooLarge},
			{"uncertain", one.Uncertain},
		}
		if !one.Changed.IsZero() {
			record = append(record, Field{"changed", seconds(one.Changed)})
		}
		if one.Ref != "" {
			record = append(record, Field{"ref", one.Ref}, Field{"title", lua.LString(one.Title)}, Field{"count", max(one.Count, 1)})
		}
		if one.Files != nil {
			bases := map[string]any{}
			for path, base := range one.Files {
				bases[name(path)] = base
			}
			record = append(record, Field{"files", bases})
		}
		return record
	})
}

func seconds(at time.Time) float64 { return float64(at.UnixMicro()) / 1e6 }

func findRewrites(c *Call) any {
	if c.Script == nil {
		return []Record{}
	}
	rewrites, err := gitsim.Rewrites(c.Context(), c.Script)
	c.Check(err)
	return mapped(rewrites, func(one gitsim.Rewrite) Record {
		return Record{{"how", string(one.How)}, {"remote", one.Remote}, {"target", one.Target}, {"branch", one.Branch}}
	})
}

func listPrinted(c *Call) any {
	inGit := func(c *Call, file PrintedFile) bool {
		repo := git.Find(filepath.Dir(file.Path))
		if repo == nil || !filepath.IsAbs(file.Path) {
			return false
		}
		name, _ := repo.Relative(file.Path)
		known, err := repo.HasEverTracked(c.Context(), name)
		c.Check(err)
		return known
	}
	printed := slices.DeleteFunc(c.Engine.Printed(), func(file PrintedFile) bool { return file.FromGit && !inGit(c, file) })
	return mapped(printed, func(file PrintedFile) Record {
		return Record{
			{"path", file.Name},
			{"by", file.By},
			{"content", Lazy(func(*Call) any { return string(contentOf(file)) })},
			{"in_git", Lazy(func(c *Call) any { return inGit(c, file) })},
		}
	})
}

// maxScanned is the size of the largest file whose content is judged.
const maxScanned = 1 << 20

func contentOf(file PrintedFile) secret.Content {
	folder, name := filepath.Split(files.Resolve(file.Path))
	disk := files.NewRoot(folder)
	if info, err := fs.Stat(disk, name); err == nil && info.Size() <= maxScanned && filepath.IsAbs(file.Path) && !file.FromGit {
		if text, err := files.ReadText(disk, name); err == nil {
			return secret.Classify(file.Path, text)
		}
	}
	return secret.Unread
}
