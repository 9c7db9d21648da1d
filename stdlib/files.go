package stdlib

import (
	"errors"
	"io/fs"
	"path"
	"slices"

	"github.com/bmatcuk/doublestar/v4"
	lua "github.com/yuin/gopher-lua"

	"planhooks/stdlib/files"
	"planhooks/stdlib/lua51"
	"planhooks/stdlib/secret"
)

var fileFunctions = []Function{
	{"read", func(c *Call) any {
		if text, found := c.read(c.path(1)); found {
			return text
		}
		return nil
	}},
	{"exists", func(c *Call) any {
		_, err := fs.Stat(c.FS, c.path(1))
		return c.found(err)
	}},
	{"is_link", func(c *Call) any { return c.Disk.IsLink(c.path(1)) }},
	{"glob", globFiles},
	{"match", func(c *Call) any { return c.globs(2).Match(c.text(1)) }},
	{"filter", func(c *Call) any { return c.globs(2).Filter(c.texts(1)) }},
	{"code_globs", func(*Call) any { return []string(files.Code) }},
	{"front_matter", frontMatter},
	{"proposed", func(c *Call) any {
		text, known, err := c.Engine.Proposed(c.path(1))
		if c.Check(err); known {
			return files.Text([]byte(text))
		}
		return nil
	}},
	{"would_change", func(c *Call) any { return c.Engine.WouldChange(c.Context(), c.path(1)) }},
	{"printed", listPrinted},
	{"work", findWork},
	{"changed_at", func(c *Call) any {
		if info, err := fs.Stat(c.FS, c.path(1)); c.found(err) {
			return seconds(info.ModTime())
		}
		return nil
	}},
	{"tests", listTests},
	{"weakened_tests", weakenedTests},
	{"rule_scripts", func(c *Call) any { return c.Engine.RuleScripts() }},
	{"write", func(c *Call) any {
		text := c.text(2)
		c.update(c.path(1), func([]byte) ([]byte, error) { return append([]byte{}, text...), nil })
		return nil
	}},
	{"append", func(c *Call) any {
		added := c.text(2)
		c.updateText(c.path(1), func(text string) (string, error) { return text + added, nil })
		return nil
	}},
	{"update", updateFile},
	{"attempt", attempt},
}

func (c *Call) path(n int) string { return path.Clean(c.text(n)) } //nolint:unparam // it names its argument, as the other readers do

// found raises any error but that of an absent file.
func (c *Call) found(err error) bool {
	if errors.Is(err, fs.ErrNotExist) {
		return false
	}
	c.Check(err)
	return true
}

func (c *Call) read(name string) (text string, found bool) {
	text, err := files.ReadText(c.FS, name)
	return text, c.found(err)
}

// update is how every rule writes, so it masks the secrets that a change adds.
func (c *Call) update(name string, change func(old []byte) ([]byte, error)) {
	if c.permit(WriteFiles, name) {
		c.Check(c.Disk.Update(name, func(old []byte) ([]byte, error) {
			updated, err := change(old)
			if err != nil || updated == nil {
				return nil, err
			}
			return []byte(secret.MaskNew(name, string(old), string(updated))), nil
		}))
		c.Invalidate()
	}
}

func (c *Call) updateText(name string, change func(text string) (string, error)) {
	c.update(name, func(old []byte) ([]byte, error) {
		before := files.Text(old)
		after, err := change(before)
		if err != nil || after == before {
			return old, err
		}
		return files.SavedLike(old, files.Text([]byte(after))), nil
	})
}

func (c *Call) callback(n int) *lua.LFunction {
	function, ok := c.ls.Get(n).(*lua.LFunction)
	if !ok {
		c.refuse(n, "a function")
	}
	return function
}

func updateFile(c *Call) any {
	change := c.callback(2)
	c.updateText(c.path(1), func(text string) (string, error) {
		returned, err := lua51.Call(c.ls, change, lua.LString(text))
		if err != nil {
			return "", err
		}
		if len(returned) == 0 || returned[0].Type() != lua.LTString {
			return "", errors.New("the function must return the file's new text")
		}
		return returned[0].String(), nil
	})
	return nil
}

func attempt(c *Call) any {
	snapshots := mapped(c.texts(1), func(name string) files.Snapshot {
		snapshot, err := c.Disk.Snapshot(name)
		c.Check(err)
		return snapshot
	})
	returned, err := lua51.Call(c.ls, c.callback(2))
	restored := []string{}
	if err == nil && len(returned) > 0 && lua.LVAsBool(returned[0]) {
		return restored
	}
	for _, snapshot := range snapshots {
		if snapshot.Changed() && c.permit(WriteFiles, snapshot.Name) {
			restored, err = append(restored, snapshot.Name), errors.Join(err, snapshot.Restore())
		}
	}
	c.Invalidate()
	c.Check(err)
	return restored
}

func globFiles(c *Call) any {
	globs := c.globs(1)
	var paths []string
	for _, pattern := range globs.Included() {
		c.Check(doublestar.GlobWalk(globFS{c}, pattern, func(name string, _ fs.DirEntry) error {
			if globs.Match(name) {
				paths = append(paths, name)
			}
			return nil
		}, doublestar.WithFilesOnly(), doublestar.WithNoFollow()))
	}
	c.Check(c.Context().Err())
	slices.Sort(paths)
	return slices.Compact(paths)
}

// globFS is the repo without its git folders. It appears empty once the rule's time is up, which ends a walk.
type globFS struct{ *Call }

func (s globFS) Open(name string) (fs.File, error) {
	if s.Context().Err() != nil || path.Base(name) == ".git" {
		return nil, fs.ErrNotExist
	}
	return s.FS.Open(name)
}

func frontMatter(c *Call) any {
	name := c.path(1)
	text, _ := c.read(name)
	fields, body, err := files.FrontMatter(text)
	if fault, ok := errors.AsType[*files.Error](err); ok {
		fault.Path = name
	}
	if c.Check(err); fields == nil {
		return nil
	}
	return results{fields, body}
}
