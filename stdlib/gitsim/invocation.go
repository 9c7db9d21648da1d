package gitsim

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
	"planhooks/stdlib/shell"
)

// invocation is a git command with the options before its subcommand applied.
type invocation struct {
	name        string
	args        []shell.Word
	stdin       *shell.Word
	conditional bool // it runs only under a condition

	dir, gitDir, workTree string
	folders               []shell.Word // from -C
	config                git.Config   // from -c
	pathspecMode          []string     // such as --literal-pathspecs
	unknown               error        // why its repo or index is not known
}

func newInvocation(command shell.Command) invocation {
	v := invocation{dir: command.Dir, stdin: command.Stdin, conditional: command.Conditional}
	if command.DirUnknown {
		v.unknown = unpredictable("only the running shell knows which folder git runs in")
	}
	for _, entry := range command.Env {
		name, value, _ := strings.Cut(entry, "=")
		word := shell.Word{Text: value, Known: !strings.ContainsAny(value, "$`")}
		switch name {
		case "GIT_DIR":
			v.place(&v.gitDir, word)
		case "GIT_WORK_TREE":
			v.place(&v.workTree, word)
		case "GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS":
			if value != "" && value != "0" && value != "false" {
				v.pathspecMode = append(v.pathspecMode, "-"+strings.ToLower(strings.ReplaceAll(name[len("GIT"):], "_", "-")))
			}
		case "GIT_INDEX_FILE":
			v.unknown = unpredictable("GIT_INDEX_FILE gives git another index")
		}
	}
	var global shell.Arguments
	global, v.name, v.args = command.Split()
	v.apply(global.Options)
	return v
}

// apply takes in the options before the subcommand.
func (v *invocation) apply(options []shell.Option) {
	for _, option := range options {
		switch option.Name {
		case "-h", "--help", "-v", "--version":
			v.name, v.args = "", nil
		case "-C":
			dir := "."
			v.place(&dir, option.Value)
			v.dir, v.folders = inFolder(v.dir, dir), append(v.folders, option.Value)
		case "--git-dir":
			v.place(&v.gitDir, option.Value)
		case "--work-tree":
			v.place(&v.workTree, option.Value)
		case "-c":
			v.config = append(v.config, git.ParseSetting(option.Value.Text))
		case "--literal-pathspecs", "--glob-pathspecs", "--noglob-pathspecs", "--icase-pathspecs":
			v.pathspecMode = append(v.pathspecMode, option.Name)
		}
	}
}

func (v *invocation) place(field *string, word shell.Word) {
	if word.Known {
		*field = word.Text
	} else {
		v.unknown = unpredictable("only the running shell knows the folder %s", word.Text)
	}
}

// inFolder returns where path leads from dir. It keeps the caller's spelling of
// dir unless a symlink makes that wrong.
func inFolder(dir, path string) string {
	path = files.Absolute(dir, path)
	if resolved := files.Resolve(path); resolved != files.Resolve(filepath.Clean(path)) {
		return resolved
	}
	return filepath.Clean(path)
}

// enter makes git behave as it would for this command. Other settings stay out:
// they can name programs, and nobody has allowed this line yet.
func (v invocation) enter(runner git.Runner) git.Runner {
	runner = runner.In(v.dir).WithOptions(v.pathspecMode...)
	for _, key := range []string{"core.autocrlf", "core.safecrlf", "core.excludesFile", "core.fileMode", "core.ignoreCase"} {
		if value, ok := v.config.Get(key); ok {
			runner = runner.WithOptions("-c", key+"="+value)
		}
	}
	return runner
}

// findRepo returns the checkout that the command works on, or nil.
func (v invocation) findRepo() *git.Repo {
	if v.gitDir != "" || v.workTree != "" {
		gitDir := ""
		if v.gitDir != "" {
			gitDir = inFolder(v.dir, v.gitDir)
		}
		return git.Locate(v.dir, gitDir, inFolder(v.dir, cmp.Or(v.workTree, ".")))
	}
	found := git.Find(v.dir)
	// Git starts from the real folder, which a symlink may put in another checkout.
	if resolved := files.Resolve(v.dir); resolved != v.dir {
		if actual := git.Find(resolved); actual == nil || found == nil || actual.Root != files.Resolve(found.Root) {
			return actual
		}
	}
	return found
}

// Command is a git command with the options before its subcommand applied.
type Command struct {
	Name string
	Args shell.Arguments
	Dir  string // where it runs
	// Unknown is set if only the shell knows its repo or index, and Temp if that is because it runs in a temporary folder.
	Unknown, Temp bool

	invocation invocation
}

// ReadCommand reads a command whose program is git. It starts no process.
func ReadCommand(command shell.Command) Command {
	v := newInvocation(command)
	return Command{
		Name: v.name, Args: v.arguments(), Dir: v.dir, invocation: v,
		Unknown: v.unknown != nil, Temp: command.DirTemp || slices.ContainsFunc(v.folders, shell.Word.IsTemp),
	}
}

// Repo returns the checkout that the command works on, or nil.
func (c Command) Repo() *git.Repo { return c.invocation.findRepo() }

// Makes returns the folder of the checkout that git init, git clone or git worktree add makes, or "".
func (c Command) Makes() string {
	folder, makes := folderMadeBy(c.invocation)
	if !makes || !folder.Known || c.Unknown {
		return ""
	}
	return inFolder(c.Dir, folder.Text)
}
