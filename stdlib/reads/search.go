package reads

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/files"
	"planhooks/stdlib/secret"
	"planhooks/stdlib/shell"
)

const (
	searchers = "grep egrep fgrep rg"
	// keyFolders hold little else, so a search of one reads its files.
	keyFolders = ".ssh .aws .kube"
	// maxSearchDepth is how many folders deep a search for secret files is followed.
	maxSearchDepth = 3
)

// Picked returns the files in a folder that a search's glob picks by name, such as .env*. No glob, or one for all
// files of a type, picks none. Only a glob that names secret files is worth a look into the folders below.
func Picked(folder, glob string) (paths []string) {
	if glob = strings.TrimPrefix(glob, "**/"); glob == "" && anyof.Word(filepath.Base(folder), keyFolders) {
		glob = "*"
	} else if namesSecrets(glob) {
		return findBelow(folder, glob)
	} else if glob == "" || anyof.Prefix(path.Base(glob), "*", "!") || strings.Contains(glob, "**") {
		return nil
	}
	names, _ := doublestar.Glob(os.DirFS(folder), glob, doublestar.WithFilesOnly())
	for _, name := range names {
		paths = append(paths, filepath.Join(folder, name))
	}
	return paths
}

// namesSecrets reports whether a glob spells out the name or ending of a secret file, as *.env* and *.pem do.
func namesSecrets(glob string) bool {
	name := strings.ReplaceAll(path.Base(glob), "*", "")
	return glob != "" && glob[0] != '!' && files.Globs(secret.Files).Match("/"+name)
}

func findBelow(folder, glob string) (paths []string) {
	_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, _ error) error {
		switch {
		case entry == nil:
		case !entry.IsDir() && doublestar.MatchUnvalidated("**/"+glob, name):
			paths = append(paths, filepath.Join(folder, name))
		case entry.IsDir() && (strings.Count(name, "/") == maxSearchDepth || anyof.Word(entry.Name(), ".git .venv node_modules")):
			return fs.SkipDir
		}
		return nil
	})
	return paths
}

// pickedBySearch returns the files that grep or rg picks in the folders that it is given, as with --include=.env.
func pickedBySearch(c shell.Command, names []shell.Word) (paths []string) {
	if !anyof.Word(c.Program, searchers) {
		return nil
	}
	args := shell.OptionsOf(c.Program).Read(c.Args)
	if c.Program != "rg" && !args.Has("-r -R --recursive") {
		return nil
	} else if len(names) == 0 {
		names = []shell.Word{{Text: ".", Known: true}}
	}
	globs := shell.Texts(args.Values("--include -g --glob"))
	if len(globs) == 0 {
		globs = []string{""}
	}
	for _, name := range names {
		for _, glob := range globs {
			if name.Known {
				paths = append(paths, Picked(files.Absolute(c.Dir, name.Text), glob)...)
			}
		}
	}
	return paths
}

// searchesFolder reports whether a word is what find hands to grep, unless find looks for secret files.
func searchesFolder(c shell.Command, name shell.Word) bool {
	find := name.FoundBy()
	return find != nil && anyof.Word(c.Program, searchers+" wc") &&
		!slices.ContainsFunc(shell.Texts(shell.OptionsOf("find").Read(find.Args).Values("-name -iname")), namesSecrets)
}
