package git

import (
	"cmp"
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/stdlib/shell"
)

const (
	initSpec  = "b,initial-branch= bare template= separate-git-dir= object-format= ref-format= shared?"
	cloneSpec = "b,branch= o,origin= c,config= j,jobs= depth= filter= reference= template= separate-git-dir="
)

// init notes a repo that the line creates.
func (l *line) init(ctx context.Context, v invocation) {
	o := parseOptions(initSpec, v.args)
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
		branch.Text, named = v.settings.get("init.defaultBranch")
	}
	if !named {
		// A git that cannot answer this fails each rule that reads the commit.
		branch.Text, _ = runner{planned: true}.value(ctx, "config", "--get", "init.defaultBranch")
	}
	repo := &Repo{Root: root, GitDir: gitDir, CommonDir: gitDir, planned: true}
	l.forecasts = append(l.forecasts, newForecast(repo, cmp.Or(branch.Text, "master")))
}

// scratchRepos are the repos that a line makes in folders which only the shell
// knows, such as "$(mktemp -d)". Such a folder is recognised by its spelling.
type scratchRepos struct {
	dir   string // the spelling of the folder that the last cd led to
	roots []string
}

// takes follows a command, and reports whether it makes such a repo or works in one.
func (s *scratchRepos) takes(command shell.Command) bool {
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
		// Outside any repo, git init may be making the project itself.
		if root, makes := madeBy(v, dir); makes && root != "" && Find(command.Dir) != nil {
			s.roots = append(s.roots, root)
			return true
		}
	}
	return slices.ContainsFunc(s.roots, func(root string) bool { return strings.HasPrefix(dir+"/", root+"/") })
}

// madeBy returns the spelling of the folder in which git init or git clone makes a repo.
func madeBy(v invocation, dir string) (root string, makes bool) {
	var targets []shell.Word
	switch v.name {
	case "init":
		targets = parseOptions(initSpec, v.args).operands
	case "clone":
		if targets = parseOptions(cloneSpec, v.args).operands; len(targets) == 1 {
			targets[0] = shell.Word{Text: strings.TrimSuffix(path.Base(targets[0].Text), ".git"), Known: true}
		}
	default:
		return "", false
	}
	if len(targets) > 0 {
		dir = spelling(dir, targets[len(targets)-1])
	}
	return dir, true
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
