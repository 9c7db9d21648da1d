// Package shell tells what a command line will do, without running it. It reads bash, zsh and
// PowerShell, and gives the commands that bash would run for the same effect.
package shell

import (
	"errors"
	"slices"
)

// ErrLimit is wrapped by the error for a line that is too large or too deeply nested to follow.
var ErrLimit = errors.New("the command line is too complex to check")

// Past these limits a line is refused.
const (
	maxLine     = 64 << 20 // bytes
	maxCommands = 50_000
	maxNodes    = 2_000_000 // allocations for a syntax tree
	maxNesting  = 100       // substitutions, blocks, function calls, wrappers and shells inside each other
	maxFrames   = 5_000     // depth of the parser's stack, and of an expression
	baseWork    = 64 << 20  // bytes of expansion that any line may cause
	workPerByte = 8         // and this much more for each byte of the line
	stepWork    = 64        // what a word or statement counts as, besides its text
)

// Past these limits a word or a written file is unknown.
const (
	maxFields     = 4096   // words from one brace expansion
	maxPath       = 4096   // bytes in a path or a glob
	maxIterations = 1024   // rounds of for loops followed on one line
	maxEntries    = 20_000 // folder entries looked at on one line
	maxCopied     = 2000   // files listed for one copied or moved folder
)

// Dialect is the language of a command line.
type Dialect int

// The dialects. A Bash line may also hold what only zsh reads, since an agent runs the person's own shell.
const (
	Bash Dialect = iota
	PowerShell
	zsh    // the line is known to be zsh
	cmdExe // the text after cmd /c, which is read as PowerShell: that has the same names for its file commands
)

// Script is a parsed command line.
type Script struct {
	// Commands holds every simple command in the order it would run, nested ones included.
	// A bare redirect is a Command with no Program and no Args.
	Commands []Command
	// Plain is true only if the line is nothing but simple commands of literal words, joined
	// by ; && || | or newlines, so that Commands is the whole truth about it.
	Plain bool
}

// OnlyFileCommands reports whether the line is nothing but file commands whose every effect is known.
func (s *Script) OnlyFileCommands() bool {
	return s.Plain && !slices.ContainsFunc(s.Commands, func(c Command) bool { return !c.Plain })
}

// Command is one run of a program.
type Command struct {
	Program    string   // base name, seen through wrappers such as sudo; "" if unknown
	Args       []Word   // after the program
	Wrappers   [][]Word // what starts it, outermost first, each with its own arguments: sudo -u x, xargs
	Dir        string   // the absolute folder it runs in
	DirUnknown bool     // after cd "$X"; Dir is then the last known folder
	DirTemp    bool     // the unknown folder is a temporary one, as after cd "$(mktemp -d)"
	Env        []string // NAME=value set for it on this line; a value that is not known is its source text
	Line       int      // counted from 1
	Written    []Word   // from PowerShell, the command under its own name in lower case: remove-item for rm

	// When it runs.
	Conditional bool   // it may not run, or may run several times
	Branch      string // names the parts of the line around it that may be skipped, outermost first: "/1/4/"; "" for none
	AndList     int    // after &&: the place in Commands, from 1, where the commands that must succeed first begin

	// What it does to files.
	Writes         []Write         // the files it visibly changes
	WritesUnknown  bool            // it also changes files that cannot be named: rm "$X", xargs sed -i
	PossibleWrites []PossibleWrite // where it changes files that it does not name, or may change them
	Transfers      []Transfer      // what it copies, moves or packs
	Deletions      []Deletion      // what it removes beside Writes
	Reads          []string        // absolute paths read by a plain file command or a < redirect
	Plain          bool            // a plain file command whose Reads and Writes are all the paths it touches

	// Where its text comes from and goes to.
	Stdin         *Word     // its heredoc or here-string, or what echo or cat pipes into it
	Input, Output *Stream   // nil for those of the line itself
	Substitutions []*Stream // the output of commands that is put into its words, also by way of a variable
	Variables     []string  // those put into its words that the line has not set
}

// Word is an argument as the program receives it.
type Word struct {
	Text  string
	Known bool // false if only the running shell can tell; Text is then the source text

	isItem bool // to PowerShell it is a file or folder, and not just its name
	shape  string
	code   string      // an unknown word without its quotes, in which only the gaps keep their source
	search *findResult // for the word that find or xargs fills in
}

// Write is a change to a file or folder.
type Write struct {
	Path   string // absolute; symlinks and the .. that follow them are not resolved
	Tree   bool   // a whole existing folder is affected
	Folder bool   // only an empty folder is made or removed: mkdir, rmdir
	Remove bool
	Append bool
	// Overwrite is set if what the file held goes, as after truncate or a redirect. It is not for an
	// edit: sed -i, or a whole text that the line spells out, as in cat > file <<EOF.
	Overwrite bool
	Transfer  bool // it is part of one of the command's Transfers
	// Restores names the revision from which git puts the path back. HEAD also stands for the index.
	Restores string
}
