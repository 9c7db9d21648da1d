package config

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/runtime/event"
	"planhooks/stdlib/anyof"
	"planhooks/stdlib/files"
)

// The words that stand for something else in the key run.
const (
	PathsWord = "{paths}" // the matched files, each an argument of its own
	hereWord  = "{here}/" // the folder of the manifest
)

// otherPathsWords are what other tools write for PathsWord.
const otherPathsWords = "{path} {file} {files} {file_path} {staged_files} {all_files} {push_files}"

// Argv is a program and its arguments: the value of the key run.
type Argv []string

// set takes a list of words, or one line that needs no shell.
func (a *Argv) set(value any) error {
	const want = `a list of words such as ["make", "test"]`
	var words Argv
	switch value := value.(type) {
	case string:
		if strings.ContainsAny(value, "\"'\\$`|&;<>()*?\n") {
			return errors.New(`run starts no shell; write its words as a list, or as ["sh", "-c", "LINE"]`)
		}
		words = strings.Fields(value)
	case []any:
		for _, item := range value {
			word, ok := item.(string)
			if !ok {
				return wrongType("each word of run", "a string", item)
			}
			words = append(words, word)
		}
	default:
		return wrongType("run", want, value)
	}
	if len(words) == 0 || strings.TrimSpace(words[0]) == "" || words[0] == PathsWord {
		return errors.New("run must start with a program, as in " + `["make", "test"]`)
	}
	for i, word := range words {
		switch bare := strings.TrimSpace(word); {
		case strings.EqualFold(bare, PathsWord):
			words[i] = PathsWord
		case strings.Contains(word, PathsWord):
			return errors.New(`{paths} must be a word of its own; for a shell, write ["sh", "-c", 'PROGRAM "$@"', "sh", "{paths}"]`)
		case strings.Contains(strings.ToLower(strings.ReplaceAll(word, hereWord, "")), "{here}"):
			return errors.New("write {here}/NAME, with the name of one file beside the manifest")
		case bare == "&&" || bare == "||":
			return errors.New(`run starts no shell, so it cannot take ` + bare + `; write ["sh", "-c", "LINE"]`)
		case i == 0 && strings.Contains(bare, "=") && strings.IndexAny(bare, `=/\`) == strings.Index(bare, "="):
			return errors.New(`run starts no shell; to set a variable, write ["env", "NAME=VALUE", "PROGRAM"]`)
		case anyof.Word(bare, otherPathsWords):
			return fmt.Errorf("run does not know %s; the matched files are %s", bare, PathsWord)
		case i == 0 && strings.Contains(bare, " ") && !strings.ContainsAny(strings.Fields(bare)[0], `/\`):
			return errors.New("in a list, each word of run is an item of its own, as in " + `["make", "test"]`)
		case i == 0:
			words[i] = bare
		}
	}
	*a = words
	return nil
}

// TakesPaths reports whether the program is given the matched files.
func (a Argv) TakesPaths() bool { return slices.Contains(a, PathsWord) }

// TakesUncommitted reports whether the rule's files on the named event are those with uncommitted changes.
func (s *Settings) TakesUncommitted(name string) bool {
	return s.Run != nil && event.PhaseOf(name) == event.AtStop && (len(s.Paths) > 0 || s.Run.TakesPaths())
}

// AllPrograms lists those of the key programs, and the one that the key run looks for by its name.
func (s *Settings) AllPrograms() Programs {
	if s.Run == nil || strings.HasPrefix(s.Run[0], hereWord) || slices.ContainsFunc(s.Programs, func(p Program) bool { return p.Name == s.Run[0] }) {
		return s.Programs
	}
	return append(slices.Clip(s.Programs), Program{Name: withHome(s.Run[0])})
}

// Command gives the words of the key run. The paths of the repo's {here} files start with root, which stands for the workspace's.
func (r *Rule) Command(root string) Argv {
	words := slices.Clone(r.Run)
	words[0] = withHome(words[0])
	for i, word := range words {
		before, _, _ := strings.Cut(word, hereWord)
		if name, ok := r.besideManifest(word); ok && filepath.IsAbs(name) {
			words[i] = before + name
		} else if ok {
			words[i] = before + root + "/" + name
		}
	}
	return words
}

// RunFiles lists the {here} files of the key run.
func (r *Rule) RunFiles() (names []string) {
	for _, word := range r.Run {
		if name, ok := r.besideManifest(word); ok {
			names = append(names, name)
		}
	}
	return names
}

func (r *Rule) besideManifest(word string) (string, bool) {
	_, name, ok := strings.Cut(word, hereWord)
	if !ok {
		return "", false
	}
	t, _, _ := r.setter("run")
	if t.layer.scripts == nil {
		return filepath.Clean(t.layer.userPath(name)), true
	}
	return t.layer.repoPath(path.Join(".", name)), true
}

func (r *Rule) runChunks() (chunks []Chunk, err error) {
	for _, name := range r.RunFiles() {
		t, _, _ := r.setter("run")
		fsys, file := t.layer.scripts, name
		if fsys == nil {
			fsys, file = files.Dir(filepath.Dir(name)), filepath.Base(name)
		}
		text, err := files.ReadText(fsys, file)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, r.Fault("run", fmt.Errorf("the file %s does not exist", name))
		} else if info, _ := fs.Stat(fsys, file); err != nil && info != nil && info.IsDir() {
			return nil, r.Fault("run", fmt.Errorf("%s is a folder, and {here}/NAME must name one file, so that trust can cover it", name))
		} else if err != nil {
			return nil, r.Fault("run", err)
		}
		chunks = append(chunks, Chunk{Path: name, Text: text})
	}
	return chunks, nil
}
