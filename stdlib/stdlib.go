// Package stdlib is the Lua API of rules: thin bindings over the plain Go
// packages below it. api/ describes every function.
package stdlib

import (
	"context"
	"regexp"

	lua "github.com/yuin/gopher-lua"

	"planhooks/stdlib/checkout"
	"planhooks/stdlib/git"
	"planhooks/stdlib/lua51"
	"planhooks/stdlib/progress"
	"planhooks/stdlib/risk"
	"planhooks/stdlib/shell"
	"planhooks/stdlib/spelling"
)

// Env is all that one run of a rule can reach.
type Env struct {
	*checkout.Checkout
	Commit *git.Commit   // nil but on PreCommit and PrePush
	Script *shell.Script // nil if the action runs no shell
	Engine Engine
	// Stopped is the program that was running when the rule had to stop, if one was.
	Stopped string

	patterns map[string]*regexp.Regexp
}

// Capability is something that a rule may do only if it is trusted.
type Capability string

// The capabilities, worded to follow "may".
const (
	RunPrograms     Capability = "run a program"
	WriteFiles      Capability = "write a file"
	Approve         Capability = "approve an action"
	RewriteInput    Capability = "rewrite a tool's input"
	ReplaceOutput   Capability = "replace a tool's output"
	ReadEnvironment Capability = "read environment variables"
	// RecordDecision needs no trust: the decision is the person's own, or follows from the files.
	RecordDecision Capability = "record a decision"
)

// Engine is what the bindings need of whoever runs the rule.
type Engine interface {
	Effects
	Say(Message)
	// Amend is Say for a rewrite or a replacement. It fails on an event that has nothing of that kind to change.
	Amend(Message) error
	Heard(key string) bool
	Print(text string)
	// Permit fails if the rule is not trusted. In a dry run it gives false for
	// a write, and fails for a program, whose result the rule cannot do without.
	Permit(capability Capability, object string) (bool, error)
	// State gives the values kept for the session or the repo, and the rule's key prefix.
	State(forRepo bool) (values Values, prefix string)
	// Proposed gives a file's text as the action would leave it.
	Proposed(path string) (text string, known bool, err error)
	// Hits gives the hard gates that a commit trips.
	Hits(ctx context.Context, commit *git.Commit) ([]risk.Hit, error)
	// ScanGates is Hits, with the named gates softened to warnings.
	ScanGates(ctx context.Context, commit *git.Commit, warn []string) ([]risk.Hit, error)
	RuleScripts() []string
	// Progress follows the session's work on its plan.
	Progress() *progress.Tracker
	// PersonsPrompt is what the person has just typed. It is "" on any other event, in a
	// subagent, and for a decision that is meant for another manifest's folder.
	PersonsPrompt() string
}

// Values maps keys to JSON texts; "" is no value.
type Values interface {
	Get(key string) string
	Update(key string, change func(old string) string) error
}

// Branch is the branch whose plans hold for the action. For a commit in a submodule, that is the parent's.
func (e *Env) Branch() string {
	if e.Commit != nil && !e.Commit.InSubmodule() {
		return e.Commit.Branch
	}
	return e.Checkout.Branch()
}

// Module is a global table of functions.
type Module struct {
	Name      string
	Functions []Function
}

// Function is a binding. It raises through its Call, and returns what ToLua takes.
type Function struct {
	Name string
	Run  func(*Call) any
}

// Modules lists the API.
var Modules = []Module{
	{"output", outputFunctions},
	{"files", fileFunctions},
	{"git", gitFunctions},
	{"plans", planFunctions},
	{"gates", gateFunctions},
	{"secrets", secretFunctions},
	{"shell", shellFunctions},
	{"exec", execFunctions},
	{"state", stateFunctions},
	{"re", regexpFunctions},
	{"json", jsonFunctions},
}

// Globals lists the names that Global knows.
func Globals() []string {
	names := []string{"print"}
	for _, module := range Modules {
		names = append(names, module.Name)
	}
	return names
}

// Global gives the named module, or nil. A rule pays only for the functions
// that it uses, since each is made when it is first read.
func (e *Env) Global(ls *lua.LState, name string) lua.LValue {
	if name == "print" {
		return e.ToLua(ls, Function{name, printValues})
	}
	for _, module := range Modules {
		if module.Name == name {
			return withIndex(ls, ls.CreateTable(0, 0), func(ls *lua.LState, key string) (lua.LValue, bool) {
				return e.ToLua(ls, module.find(ls, key)), true
			})
		}
	}
	return nil
}

func (m Module) find(ls *lua.LState, name string) Function {
	names := make([]string, 0, 16)
	for _, function := range m.Functions {
		if function.Name == name {
			return Function{m.Name + "." + name, function.Run}
		}
		names = append(names, function.Name)
	}
	lua51.Raise(ls, spelling.Unknown(m.Name+" function", name, names))
	return Function{}
}
