package git

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/files"
	"planhooks/stdlib/shell"
)

// invocation is a git command with the options before its subcommand applied.
type invocation struct {
	name  string
	args  []shell.Word
	stdin *shell.Word
	maybe bool // it runs only under a condition

	dir, gitDir, workTree string
	folders               []shell.Word // from -C
	settings              settings     // from -c
	pathspecMode          []string     // such as --literal-pathspecs
	doubt                 error        // why its repo or index is not known
}

func newInvocation(command shell.Command) invocation {
	v := invocation{dir: command.Dir, stdin: command.Stdin, maybe: command.Conditional}
	if command.DirUnknown {
		v.doubt = unpredictable("only the running shell knows which folder git runs in")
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
			v.doubt = unpredictable("GIT_INDEX_FILE gives git another index")
		}
	}
	v.read(command.Args)
	return v
}

// read takes git's own options from the front of args, then the subcommand.
func (v *invocation) read(args []shell.Word) {
	for ; len(args) > 0 && strings.HasPrefix(args[0].Text, "-"); args = args[1:] {
		name, text, attached := strings.Cut(args[0].Text, "=")
		value := shell.Word{Text: text, Known: args[0].Known}
		if !attached && len(args) > 1 && anyof.Word(name, shell.GitValueOptions) {
			args = args[1:]
			value = args[0]
		}
		switch name {
		case "-h", "--help", "-v", "--version":
			return
		case "-C":
			dir := "."
			v.place(&dir, value)
			v.dir, v.folders = inFolder(v.dir, dir), append(v.folders, value)
		case "--git-dir":
			v.place(&v.gitDir, value)
		case "--work-tree":
			v.place(&v.workTree, value)
		case "-c":
			v.settings = append(v.settings, newSetting(value.Text))
		case "--literal-pathspecs", "--glob-pathspecs", "--noglob-pathspecs", "--icase-pathspecs":
			v.pathspecMode = append(v.pathspecMode, name)
		}
	}
	if len(args) > 0 && args[0].Known {
		v.name, v.args = args[0].Text, args[1:]
	}
}

func (v *invocation) place(field *string, word shell.Word) {
	if word.Known {
		*field = word.Text
	} else {
		v.doubt = unpredictable("only the running shell knows the folder %s", word.Text)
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
func (v invocation) enter(git runner) runner {
	git.dir = v.dir
	git.config = slices.Concat(git.config, v.pathspecMode)
	for _, key := range []string{"core.autocrlf", "core.safecrlf", "core.excludesFile", "core.fileMode", "core.ignoreCase"} {
		if value, ok := v.settings.get(key); ok {
			git.config = append(git.config, "-c", key+"="+value)
		}
	}
	return git
}

// findRepo returns the checkout that the command works on, or nil.
func (v invocation) findRepo() *Repo {
	found := Find(v.dir)
	if v.gitDir == "" && v.workTree == "" {
		// Git starts from the real folder, which a symlink may put in another checkout.
		if resolved := files.Resolve(v.dir); resolved != v.dir {
			if actual := Find(resolved); actual == nil || found == nil || actual.Root != files.Resolve(found.Root) {
				return actual
			}
		}
		return found
	}
	root := inFolder(v.dir, cmp.Or(v.workTree, "."))
	if v.gitDir != "" {
		found = open(root, inFolder(v.dir, v.gitDir))
	}
	if found != nil {
		found.Root, found.explicit = root, true
	}
	return found
}
