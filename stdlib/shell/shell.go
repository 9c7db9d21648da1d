// Package shell tells what a bash command line will do, without running it.
package shell

// Script is a parsed command line.
type Script struct {
	// Commands holds every simple command in the order it would run, nested ones included.
	// A bare redirect is a Command with no Program and no Args.
	Commands []Command
	// Plain is true only if the line is nothing but simple commands of literal words, joined
	// by ; && || | or newlines, so that Commands is the whole truth about it.
	Plain bool
}

// Command is one run of a program.
type Command struct {
	Program     string   // base name, seen through wrappers such as sudo; "" if unknown
	Args        []Word   // after the program
	Wrappers    [][]Word // what starts it, outermost first, each with its own arguments: sudo -u x, xargs
	Dir         string   // the absolute folder it runs in
	DirUnknown  bool     // after cd "$X"; Dir is then the last known folder
	Env         []string // NAME=value set for it on this line; a value that is not known is its source text
	Stdin       *Word    // its heredoc or here-string
	Writes      []Write  // the files it visibly changes
	Reads       []string // absolute paths read by a plain file command or a < redirect
	Plain       bool     // a plain file command whose Reads and Writes are all the paths it touches
	Conditional bool     // it may not run, or may run several times
	Line        int      // counted from 1
}

// Word is an argument as the program receives it.
type Word struct {
	Text  string
	Known bool // false if only the running shell can tell; Text is then the source text
}

// Write is a change to a file or folder.
type Write struct {
	Path   string // absolute; symlinks and the .. that follow them are not resolved
	Tree   bool   // a whole existing folder is affected
	Remove bool
	Append bool
}
