package gitsim

import (
	"cmp"
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
	"planhooks/stdlib/shell"
)

// init notes a repo that the line creates.
func (l *Line) init(ctx context.Context, v invocation) {
	args := v.arguments()
	root := v.dir
	if len(args.Operands) > 0 {
		root = inFolder(root, args.Operands[0].Text)
	}
	repo := git.Planned(root)
	if args.Has("--bare -h --help") || files.Exists(repo.GitDir) {
		return
	}
	branch, named := args.Last("-b --initial-branch")
	if !named {
		branch.Text, named = v.config.Get("init.defaultBranch")
	}
	if !named {
		// A git that cannot answer this fails each rule that reads the commit.
		config, _ := git.None().Config(ctx)
		branch.Text = config.Text("init.defaultBranch")
	}
	l.simulations = append(l.simulations, newSimulation(repo, cmp.Or(branch.Text, "master")))
}

// tempRepos are the repos that a line makes in folders which only the shell
// knows, such as "$(mktemp -d)". Such a folder is recognised by its spelling.
type tempRepos struct {
	dir   string // the spelling of the folder that the last cd led to
	roots []string
}

// follow takes in a command, and reports whether it makes such a repo or works in one.
func (s *tempRepos) follow(command shell.Command) bool {
	dir := ""
	if command.DirUnknown {
		dir = s.dir
	}
	switch command.Program {
	case "cd", "pushd", "popd":
		s.dir = ""
		if operands := (shell.Options{}).Read(command.Args).Operands; len(operands) > 0 && operands[0].Text != "-" {
			s.dir = spelling(dir, operands[0])
		}
		return false
	case "git":
		v := newInvocation(command)
		if v.gitDir != "" || v.workTree != "" {
			return false
		}
		for _, word := range v.folders {
			dir = spelling(dir, word)
		}
		folder, makes := folderMadeBy(v)
		// Outside any repo, git init may be making the project itself.
		if root := spelling(dir, folder); makes && v.name != "worktree" && root != "" && git.Find(command.Dir) != nil {
			s.roots = append(s.roots, root)
			return true
		}
	}
	return slices.ContainsFunc(s.roots, func(root string) bool { return strings.HasPrefix(dir+"/", root+"/") })
}

// folderMadeBy returns the folder in which a command makes a checkout.
func folderMadeBy(v invocation) (folder shell.Word, makes bool) {
	switch operands := v.arguments().Operands; {
	case v.name == "init" && len(operands) == 0:
		return shell.Word{Text: ".", Known: true}, true
	case v.name == "clone" && len(operands) == 1:
		return shell.Word{Text: strings.TrimSuffix(path.Base(operands[0].Text), ".git"), Known: true}, true
	case v.name == "init", v.name == "clone" && len(operands) > 1:
		return operands[len(operands)-1], true
	case v.name == "worktree" && len(operands) > 1 && operands[0].Text == "add":
		return operands[1], true
	}
	return folder, false
}

// spelling returns where a word leads from dir, the same for $d, "$d" and ${d}. It is "" for a known folder.
func spelling(dir string, word shell.Word) string {
	text := strings.NewReplacer(`"`, "", "'", "", "{", "", "}", "").Replace(word.Text)
	switch {
	case word.Known && (dir == "" || filepath.IsAbs(text)):
		return ""
	case !word.Known && strings.IndexAny(text, "$`/~") == 0:
		return path.Clean(text)
	}
	return path.Join(dir, text)
}
