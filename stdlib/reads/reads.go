// Package reads tells which files a command line reads, and whose content it would print.
//
// It follows content through pipes, substitutions, variables and copies. It starts no process.
package reads

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/files"
	"planhooks/stdlib/git"
	"planhooks/stdlib/gitsim"
	"planhooks/stdlib/shell"
)

// File is one that a line reads, and that exists before the line.
type File struct {
	// Path is absolute, and its links are not resolved. Where only the shell knows the
	// folder, as in "$DIR/.env", it is the file's name alone.
	Path    string
	Folder  bool   // the line searches, copies or packs all in it
	Printed bool   // some of its content reaches the line's output
	FromGit bool   // only git prints it, which shows nothing of a file that it has never tracked
	By      string // the program that reads it; for a printed file, the first one on the way to the output
}

// Files returns what a line reads, in order and each once.
func Files(script *shell.Script) []File {
	t := tracker{streams: map[*shell.Stream]content{}, written: map[string]content{}, places: map[string]int{}}
	for _, command := range script.Commands {
		t.follow(command)
	}
	return t.files
}

// content is text by the files that it comes from.
type content []File

// maxSources is how many files one text is traced back to.
const maxSources = 10_000

func join(all ...content) content {
	joined := slices.Concat(all...)
	if len(joined) > maxSources {
		slices.SortStableFunc(joined, func(a, b File) int { return cmp.Compare(a.Path, b.Path) })
		joined = slices.CompactFunc(joined, func(a, b File) bool { return a.Path == b.Path })
	}
	return joined[:min(len(joined), maxSources)]
}

type tracker struct {
	files  []File
	places map[string]int // in files, by path

	streams     map[*shell.Stream]content
	written     map[string]content // by the path of a file that the line writes
	environment content            // what has been loaded into variables
}

func (t *tracker) follow(c shell.Command) {
	by := cmp.Or(c.Program, "a redirect")
	var input, inWords content
	if c.Input != nil {
		input = join(t.streams[c.Input], t.open(c.Input.File, by))
	}
	for _, stream := range c.Substitutions {
		inWords = join(inWords, t.streams[stream], t.open(stream.File, by))
	}
	output := t.output(c, input, inWords)
	for _, transfer := range c.Transfers {
		copied := t.open(transfer.From, by)
		if anyof.Word(transfer.To, "/dev/stdout /dev/stderr /dev/tty") {
			output = join(output, copied)
		} else if !transfer.Packs {
			t.written[transfer.To] = copied
		}
	}
	if c.Program == "tee" {
		for _, write := range c.Writes {
			t.written[write.Path] = input
		}
	}
	switch {
	case c.Output == nil:
		t.print(output)
	case c.Output.File != "":
		t.written[c.Output.File] = join(t.written[c.Output.File], output)
	default:
		t.streams[c.Output] = join(t.streams[c.Output], output)
	}
}

// output returns what a command prints.
func (t *tracker) output(c shell.Command, input, inWords content) content {
	switch {
	case c.Program == "" && len(c.Args) == 0 && c.Output != nil: // $(< file)
		return input
	case c.Program == "git":
		return t.printedByGit(gitsim.ReadCommand(c))
	case anyof.Word(c.Program, remoteRunners):
		var printed content
		for _, name := range printedRemotely(c) {
			printed = append(printed, t.open(name, "cat")...)
		}
		return printed
	case anyof.Word(c.Program, echoPrograms):
		if slices.ContainsFunc(c.Wrappers, func(wrapper []shell.Word) bool { return wrapper[0].Text == "xargs" }) {
			inWords = join(inWords, input)
		}
		return join(inWords, t.setting(c.Variables))
	case anyof.Word(c.Program, envPrinters):
		switch args := (shell.Options{}).Read(c.Args); {
		case len(args.Operands) == 0 && (c.Program != "set" || len(c.Args) == 0), c.Program == "env":
			return join(t.environment, inWords)
		case c.Program == "printenv" || args.Has("-p"):
			return join(t.setting(shell.Texts(args.Operands)), inWords)
		}
	}
	names, prints, isReader := read(c)
	var all content
	for _, name := range names {
		if !searchesFolder(c, name) {
			for _, path := range c.Paths(name) {
				all = append(all, t.open(path, c.Program)...)
			}
		}
	}
	for _, path := range pickedBySearch(c, names) {
		all = append(all, t.open(path, c.Program)...)
	}
	if len(names) == 0 || slices.Contains(shell.Texts(names), "-") {
		all = join(all, input)
	}
	// A heredoc, a here-string and <(…) are input too.
	if c.Stdin != nil || !isReader || slices.ContainsFunc(names, func(name shell.Word) bool { return strings.HasPrefix(name.Text, "<(") }) {
		all = join(all, inWords, t.setting(c.Variables))
	}
	if anyof.Word(c.Program, envLoaders) {
		t.environment = join(t.environment, all)
	}
	if !prints {
		return nil
	}
	return all
}

// open notes that a file is read, and returns its content.
func (t *tracker) open(path, by string) content {
	var own content
	info, err := os.Stat(path)
	if isName := path != "" && !filepath.IsAbs(path); isName || err == nil && (info.IsDir() || info.Mode().IsRegular()) {
		file := File{Path: path, Folder: !isName && info.IsDir(), By: by}
		if t.note(file); !file.Folder {
			own = content{file}
		}
	}
	return join(own, t.written[path])
}

func (t *tracker) note(file File) *File {
	at, noted := t.places[file.Path]
	if !noted {
		at, t.places[file.Path] = len(t.files), len(t.files)
		t.files = append(t.files, file)
	}
	return &t.files[at]
}

func (t *tracker) print(text content) {
	for _, source := range text {
		if noted := t.note(source); !noted.Printed || noted.FromGit {
			noted.Printed, noted.FromGit, noted.By = true, source.FromGit, source.By
		}
	}
}

// setting returns the loaded files that set any of the variables.
func (t *tracker) setting(variables []string) content {
	if len(variables) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(t.environment), func(file File) bool {
		data, err := files.ReadRegular(file.Path)
		text := "\n" + files.Text(data)
		return err != nil || !slices.ContainsFunc(variables, func(name string) bool { return anyof.Part(text, "\n"+name+"=", " "+name+"=") })
	})
}

func (t *tracker) printedByGit(c gitsim.Command) (printed content) {
	for _, word := range readByGit(c.Name, c.Args) {
		path := filepath.Clean(files.Absolute(c.Dir, word.Text))
		// REVISION:PATH counts from the root, and need not be on disk.
		_, name, inRevision := strings.Cut(word.Text, ":")
		if inRevision = inRevision && name != "" && anyof.Word(c.Name, "show cat-file diff") && !filepath.IsAbs(word.Text); inRevision {
			path = filepath.Join(c.Dir, name)
			if repo := git.Find(c.Dir); repo != nil && !anyof.Prefix(name, "./", "../") {
				path = filepath.Join(repo.Root, name)
			}
		}
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() || err != nil && inRevision {
			file := File{Path: path, By: "git " + c.Name}
			t.note(file)
			file.FromGit = !c.Args.Has("--no-index")
			printed = append(printed, file)
		}
	}
	return printed
}
