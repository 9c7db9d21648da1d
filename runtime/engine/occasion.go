package engine

import (
	"context"
	"io/fs"
	"path/filepath"
	"slices"

	"planhooks/runtime/config"
	"planhooks/runtime/event"
	"planhooks/stdlib/git"
	"planhooks/stdlib/shell"
)

// Past this many entries, the rest of a folder that a command removes or moves is not looked at.
const maxTreeEntries = 200_000

// occasion is what rules are matched against: an event within one workspace,
// or a commit or push that it raises.
type occasion struct {
	name      string
	workspace *Workspace
	script    *shell.Script   // the whole line
	commands  []shell.Command // those that concern the workspace
	touches   []touch
	guesses   []*guess
	expanded  []touch
	walked    int  // entries, in whole folders
	listed    int  // and in those of guesses
	partial   bool // part of the action lies outside a subfolder's workspace

	commit  *git.Commit
	place   *RangePlace
	unknown error // why there may be a commit that cannot be seen
}

// RangePlace is where a commit stands in a range that is judged.
type RangePlace struct{ Last bool }

// touch is a file or folder that an action reaches.
type touch struct {
	absolute string // resolved, with forward slashes
	path     string // from the root; "" outside the repo
	alias    string // from the root as the agent named it, if that is through a link

	change                               *event.Change // nil for a shell command
	content                              *string       // what a shell command writes, if the line shows it
	restores                             string        // the revision from which git puts it back
	read, removes, appends, folder, tree bool
	byGit                                bool // which leaves .git alone
}

func (w *Workspace) locate(resolved string, t touch) touch {
	t.absolute = filepath.ToSlash(resolved)
	if path, inside := w.Path(resolved); inside {
		t.path = path
	}
	return t
}

// name is how rules see the file.
func (t touch) name() string {
	if t.path == "" {
		return t.absolute
	}
	return t.path
}

// files gives the touches, with the files in each whole folder among them.
func (o *occasion) files() []touch {
	if o.expanded != nil {
		return o.expanded
	}
	o.expanded = slices.Clip(o.touches)
	for _, top := range o.touches {
		if top.tree && !o.addRestored(top) {
			o.expanded = append(o.expanded, o.walk(top)...)
		}
	}
	return o.expanded
}

// addRestored adds the files that git would change in a folder that it puts back, if git can tell.
func (o *occasion) addRestored(top touch) bool {
	if top.restores == "" || top.path == "" || o.workspace.Git == nil {
		return false
	}
	ctx, cancel := context.WithTimeout(context.Background(), gitLookupLimit)
	defer cancel()
	paths, err := o.workspace.Git.Holding(top.path).Differing(ctx, top.restores, top.path)
	for _, path := range paths {
		o.expanded = append(o.expanded, o.workspace.locate(filepath.Join(o.workspace.Root, path), touch{}))
	}
	return err == nil
}

// walk lists the files in a folder, at any depth.
func (o *occasion) walk(top touch) (found []touch) {
	_ = filepath.WalkDir(filepath.FromSlash(top.absolute), func(path string, entry fs.DirEntry, _ error) error {
		if o.walked++; o.walked > maxTreeEntries {
			return fs.SkipAll
		}
		switch {
		case entry == nil:
		case entry.IsDir() && top.byGit && entry.Name() == ".git":
			return fs.SkipDir
		case !entry.IsDir():
			found = append(found, o.workspace.locate(path, touch{removes: top.removes}))
		}
		return nil
	})
	return found
}

// reaches reports whether a rule listens to the occasion. A shell line that
// fails may have written its files all the same, as in `sed -i … && pytest`.
func (o *occasion) reaches(rule *config.Rule) bool {
	failedLine := o.name == event.PostToolUseFailure && o.script != nil
	return slices.Contains(rule.On, o.name) || (failedLine && len(rule.Paths) > 0 && slices.Contains(rule.On, event.PostToolUse))
}

func (o *occasion) branch() string {
	if o.commit != nil {
		return o.commit.Branch
	}
	return o.workspace.Branch()
}
