package loss

import (
	"path"

	"planhooks/stdlib/git"
	"planhooks/stdlib/gitsim"
	"planhooks/stdlib/shell"
)

func (c *checkout) clean(g gitsim.Command) {
	args, forces := g.Args, 0
	for _, option := range args.Options {
		if option.Name == "-f" || option.Name == "--force" {
			forces++
		}
	}
	if args.Has("-n --dry-run") || forces == 0 && c.requiresForce() {
		return
	}
	words := args.Operands
	if len(words) == 0 {
		words = []shell.Word{{Text: ".", Known: true}}
	}
	specs, folders := c.pathspecs(g, words), args.Has("-d") || len(args.Operands) > 0
	excludes := shell.Texts(args.Values("-e --exclude"))
	for _, name := range c.others(specs, !args.Has("-X"), args.Has("-x -X")) {
		switch {
		case isExcluded(name, excludes) && !args.Has("-X"):
		case c.isNestedRepo(name) && (forces < 2 || !folders):
		case !folders && c.isInUntrackedFolder(name, below(c.root, g.Dir)):
		default:
			c.replace(c.absolute(name), nil)
		}
	}
}

func (c *checkout) requiresForce() bool {
	config, err := c.Config(c.ctx)
	c.check(err)
	value, set := config.Get("clean.requireForce")
	return !set || git.IsTrue(value)
}

// isInUntrackedFolder reports whether a name is, or lies in, a folder below top of which git tracks nothing.
func (c *checkout) isInUntrackedFolder(name, top string) bool {
	folder := path.Dir(name)
	if c.files.get(c.absolute(name)).folder {
		return true
	}
	if folder == "." || folder == top || c.isFolder(c.absolute(folder)) && c.otherKind(folder) == "" {
		return false
	}
	for staged, n := range c.index {
		if n != nil && isAtOrUnder(staged, folder) {
			return false
		}
	}
	return true
}
