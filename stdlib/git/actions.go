package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/stdlib/files"
	"planhooks/stdlib/shell"
)

// maxAliasDepth is how many aliases may lead to one another.
const maxAliasDepth = 10

// Action is a commit or a push on a command line.
type Action struct {
	Push   bool
	Commit *Commit // for a push, all that it would publish
}

// Actions returns each commit and push on the line, in order. It starts git only
// to look up an alias, or the default branch of a repo that the line creates.
// An error is an alias that may hide a further commit.
func Actions(ctx context.Context, script *shell.Script) ([]Action, error) {
	var l line
	if !slices.ContainsFunc(script.Commands, mayCommitOrPush) {
		return nil, nil
	}
	err := l.walk(ctx, script.Commands, 0)
	return l.actions, err
}

// Folder returns the folder that a command works in: for git, after any -C or --work-tree.
func Folder(command shell.Command) string {
	if command.Program != "git" || len(command.Args) == 0 || !strings.HasPrefix(command.Args[0].Text, "-") {
		return command.Dir
	}
	v := newInvocation(command)
	return files.Absolute(v.dir, v.workTree)
}

func mayCommitOrPush(command shell.Command) bool {
	if command.Program != "git" {
		return false
	}
	name := newInvocation(command).name
	return name == "push" || mayCommit(name)
}

func mayCommit(name string) bool {
	return name == "commit" || name == "merge" || name != "" && !isOwn(name)
}

// line is what is known of a command line up to the command at hand.
type line struct {
	actions   []Action
	forecasts []*forecast
	past      past
	doubt     error // an earlier git may have changed any repo
}

// past is what the earlier commands of a line have done outside git.
type past struct {
	writes   []write
	folders  []string // made by mkdir
	madeTemp bool     // mktemp has run
	program  string   // the last one that may have made files unseen
}

func (l *line) walk(ctx context.Context, commands []shell.Command, depth int) (first error) {
	commitList, fallible := 0, 0
	for _, command := range commands {
		if command.Program == "git" && mayCommit(newInvocation(command).name) {
			commitList = command.AndList
		}
	}
	for i, command := range commands {
		l.past.note(command)
		if command.Program != "git" {
			if !command.Plain && command.Program != "cd" {
				fallible = i + 1
			}
			continue
		}
		// In "pytest && git reset x; git commit" the commit runs with or without the reset.
		if command.AndList != 0 && command.AndList <= fallible && command.AndList != commitList {
			command.Conditional = true
		}
		first = cmp.Or(first, l.git(ctx, newInvocation(command), depth))
	}
	return first
}

func (l *line) git(ctx context.Context, v invocation, depth int) error {
	switch {
	case v.name == "":
		return nil
	case v.name == "init":
		l.init(ctx, v)
		return nil
	case !isOwn(v.name):
		return l.expand(ctx, v, depth+1)
	}
	f := l.forecastFor(v)
	if f == nil {
		return nil
	}
	c := call{invocation: v, forecast: f, past: l.past}
	c.doubt = cmp.Or(v.doubt, l.doubt)
	if !isDir(v.dir) {
		c.doubt = cmp.Or(c.doubt, unpredictable("the folder %s does not exist yet", v.dir))
	}
	planned := len(f.steps)
	if action := c.plan(); action.Commit != nil {
		l.actions = append(l.actions, action)
	}
	if len(f.steps) > planned && v.name != "push" {
		l.doubt = cmp.Or(l.doubt, v.doubt)
	}
	return nil
}

// expand follows an alias.
func (l *line) expand(ctx context.Context, v invocation, depth int) error {
	if slices.Contains(v.aliases, v.name) {
		return nil // git refuses a loop
	}
	v.aliases = append(v.aliases, v.name)
	if depth > maxAliasDepth {
		return fmt.Errorf("the git alias %q leads through more than %d others; check it for a loop", v.name, maxAliasDepth)
	}
	var repo *Repo
	if f := l.forecastFor(v); f != nil {
		repo = f.repo
	}
	text, err := v.alias(ctx, repo)
	if _, refused := errors.AsType[*exitError](err); refused {
		return nil // git cannot read its settings, so the command itself will fail
	} else if err != nil {
		return fmt.Errorf("cannot tell whether `git %s` commits: %w", v.name, err)
	} else if text == "" {
		return nil
	}
	source, isShell := strings.CutPrefix(text, "!")
	dir := v.dir
	if !isShell {
		source = "git " + source
	} else if source = withArguments(source, v.args); repo != nil {
		dir = repo.Root
	}
	script, err := shell.Parse(source, dir)
	if err != nil && strings.Contains(text, "commit") {
		return fmt.Errorf("cannot read the git alias %q: %w", v.name, err)
	}
	if isShell {
		for i := range script.Commands {
			script.Commands[i].DirUnknown = script.Commands[i].DirUnknown || v.doubt != nil
		}
		return l.walk(ctx, script.Commands, depth)
	}
	if len(script.Commands) > 0 {
		v.read(slices.Concat(script.Commands[len(script.Commands)-1].Args, v.args))
		return l.git(ctx, v, depth)
	}
	return nil
}

// withArguments returns the command that git runs for a shell alias.
func withArguments(source string, args []shell.Word) string {
	if len(args) > 0 {
		source += ` "$@"`
	}
	return "sh -c" + shellText(append([]shell.Word{{Text: source, Known: true}, {Text: "alias", Known: true}}, args...))
}

// init notes a repo that the line creates.
func (l *line) init(ctx context.Context, v invocation) {
	o := parseOptions("b,initial-branch= bare template= separate-git-dir= object-format= ref-format= shared?", v.args)
	root := v.dir
	if len(o.operands) > 0 {
		root = inFolder(root, o.operands[0].Text)
	}
	gitDir := filepath.Join(root, ".git")
	if o.has("bare", "help") || exists(gitDir) {
		return
	}
	branch, named := o.value("initial-branch")
	if !named {
		branch.Text, named = v.setting("init.defaultBranch")
	}
	if !named {
		// A git that cannot answer this fails each rule that reads the commit.
		branch.Text, _ = runner{planned: true}.value(ctx, "config", "--get", "init.defaultBranch")
	}
	repo := &Repo{Root: root, GitDir: gitDir, CommonDir: gitDir, planned: true}
	l.forecasts = append(l.forecasts, newForecast(repo, cmp.Or(branch.Text, "master")))
}

// forecastFor returns the forecast of the repo that v works on, or nil.
func (l *line) forecastFor(v invocation) *forecast {
	repo := v.findRepo()
	for _, f := range l.forecasts {
		_, inside := files.Relative(f.repo.Root, v.dir)
		nearer := repo == nil || len(f.repo.Root) > len(repo.Root)
		if inside && nearer && f.repo.planned && v.gitDir == "" {
			repo = f.repo
		}
	}
	if repo == nil {
		return nil
	}
	for _, f := range l.forecasts {
		if f.repo.GitDir == repo.GitDir || files.Resolve(f.repo.GitDir) == files.Resolve(repo.GitDir) {
			if files.Resolve(f.repo.Root) != files.Resolve(repo.Root) {
				f.refuse(unpredictable("the line uses one repo with two work trees"))
			}
			return f
		}
	}
	f := newForecast(repo, repo.Branch())
	l.forecasts = append(l.forecasts, f)
	return f
}
