package git

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/stdlib/files"
)

// Ignored tells for each path, absolute or from the root, whether git ignores
// it. A tracked file is never ignored, and one in .git always is. Git is asked about each path once.
func (r *Repo) Ignored(ctx context.Context, paths []string) (map[string]bool, error) {
	if r.ignored == nil {
		r.ignored = map[string]bool{}
	}
	names := make([]string, len(paths))
	folders := map[string]folder{}
	var fresh []string
	for i, path := range paths {
		names[i] = r.ignoreName(path, folders)
		if _, known := r.ignored[names[i]]; !known && names[i] != "" {
			fresh = append(fresh, names[i])
		}
	}
	if len(fresh) > 0 {
		ignored, err := r.Runner().ignoredAmong(ctx, fresh)
		if err != nil {
			return nil, err
		}
		for _, name := range fresh {
			r.ignored[name] = false
		}
		for _, name := range ignored {
			r.ignored[name] = true
		}
	}
	result := make(map[string]bool, len(paths))
	inNested := map[string][]string{} // by the name of the checkout that holds them
	for i, path := range paths {
		result[path] = r.ignored[names[i]] || strings.Contains(names[i], "/.git/")
		if dir, _ := filepath.Split(files.Absolute(r.dir(), path)); !result[path] && folders[dir].nested {
			inNested[names[i]] = append(inNested[names[i]], path)
		}
	}
	for _, paths := range inNested {
		if inner := r.Holding(paths...); inner != r {
			ignored, err := inner.Ignored(ctx, paths)
			if err != nil {
				return nil, err
			}
			maps.Copy(result, ignored)
		}
	}
	return result, nil
}

func (g Runner) ignoredAmong(ctx context.Context, names []string) ([]string, error) {
	// Git looks through the whole index for each name, so for many it is quicker to ask twice.
	const many = 200
	if len(names) < many {
		out, err := optional(g.WithStdin(joinNUL(names)).Run(ctx, "check-ignore", "-z", "--stdin"))
		return splitNUL(out), err
	}
	out, err := optional(g.WithStdin(joinNUL(names)).Run(ctx, "check-ignore", "-z", "--stdin", "--no-index"))
	if err != nil || out == "" {
		return nil, err
	}
	tracked, err := g.List(ctx, "ls-files", "-z", "--cached", "--ignored", "--exclude-standard")
	slices.Sort(tracked)
	return slices.DeleteFunc(splitNUL(out), func(name string) bool {
		_, isTracked := slices.BinarySearch(tracked, filepath.ToSlash(filepath.Clean(name)))
		return isTracked
	}), err
}

// folder is where a folder really lies.
type folder struct {
	name   string // from the root; "" if outside
	nested bool   // in a checkout of its own, which is then what name names
}

// ignoreName returns what to ask check-ignore about, or "" for nothing. That
// command refuses a path behind a symlink or in a submodule.
func (r *Repo) ignoreName(path string, folders map[string]folder) string {
	dir, base := filepath.Split(files.Absolute(r.dir(), path))
	place, known := folders[dir]
	if !known {
		root, resolved := files.Resolve(r.Root), files.Resolve(dir)
		if inner := Find(resolved); inner != nil && len(inner.Root) > len(root) {
			resolved, place.nested = inner.Root, true
		}
		if name, inside := files.Relative(root, resolved); inside {
			place.name = "./" + name
		}
		folders[dir] = place
	}
	if place.name == "" || place.nested {
		return place.name
	}
	return place.name + "/" + base
}
