// Package sandbox runs one Lua rule in a state of its own, within limits of
// time and memory.
package sandbox

import (
	"context"
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"planhooks/runtime/config"
	"planhooks/stdlib"
	"planhooks/stdlib/files"
	"planhooks/stdlib/lua51"
	"planhooks/stdlib/spelling"
)

// Rule is a script that has been loaded: the table that it returned.
type Rule struct {
	Description string

	state   *lua.LState
	env     *stdlib.Env
	source  *config.Source
	options *lua.LTable
	check   lua.LValue
	modules map[string]lua.LValue
}

// Load runs the top level of a script. The rule stops for good when ctx ends.
func Load(ctx context.Context, source *config.Source, env *stdlib.Env) (*Rule, error) {
	rule := &Rule{env: env, source: source}
	rule.state = lua51.New(ctx, lua51.Host{Resolve: rule.global, Hint: nearestGlobal})
	returned, err := run(rule.state, source.Chunk)
	if err != nil {
		return nil, err
	}
	if err := rule.takeFields(returned); err != nil {
		return nil, &files.Error{Path: source.Path, Text: err.Error()}
	}
	return rule, nil
}

// Defaults gives the options that the script declares.
func (r *Rule) Defaults() (map[string]any, error) {
	declared, err := stdlib.FromLua(r.options)
	if err != nil {
		return nil, &files.Error{Path: r.source.Path, Text: "options: " + err.Error()}
	}
	defaults, _ := declared.(map[string]any)
	return defaults, nil
}

// Check calls the rule's check function, with options in place of its defaults.
func (r *Rule) Check(event stdlib.Record, options map[string]any) error {
	// Conversions may raise, so they too run under Call.
	returned, err := lua51.Call(r.state, r.state.NewFunction(func(ls *lua.LState) int {
		for name, value := range options {
			r.options.RawSetString(name, r.env.ToLua(ls, value))
		}
		ls.Push(r.check)
		ls.Push(r.env.ToLua(ls, event))
		ls.Push(r.options)
		ls.Call(2, 1)
		return 1
	}))
	if err == nil && returned[0].Type() == lua.LTString {
		return &files.Error{Path: r.source.Path, Text: "check returned a text, which nobody hears; pass it to output.context or output.deny"}
	}
	return err
}

func (r *Rule) takeFields(returned lua.LValue) (err error) {
	table, ok := returned.(*lua.LTable)
	if !ok {
		return errors.New("the script must end with return { check = function(event, options) … end }")
	}
	r.options = r.state.CreateTable(0, 0)
	table.ForEach(func(key, value lua.LValue) {
		options, isTable := value.(*lua.LTable)
		switch name := key.String(); {
		case name == "description":
			r.Description = value.String()
		case name == "check" && value.Type() == lua.LTFunction:
			r.check = value
		case name == "options" && isTable:
			r.options = options
		case name == "check" || name == "options":
			err = fmt.Errorf("the rule's %s cannot be a %s", name, value.Type())
		default:
			err = spelling.Unknown("field of a rule", name, []string{"description", "options", "check"})
		}
	})
	if err == nil && r.check == nil {
		return errors.New("the rule has no check function")
	}
	return err
}

func (r *Rule) global(ls *lua.LState, name string) lua.LValue {
	if name == "require" {
		return ls.NewFunction(r.require)
	}
	return r.env.Global(ls, name)
}

func (r *Rule) require(ls *lua.LState) int {
	name := ls.CheckString(1)
	if r.modules[name] == nil {
		chunk, found := r.source.Modules[name]
		if !found {
			const format = "require: there is no %s beside the script, or its name is not written out in quotes"
			lua51.Raise(ls, fmt.Errorf(format, config.ModuleFile(name)))
		}
		module, err := run(ls, chunk)
		if err != nil {
			lua51.Raise(ls, err)
		}
		if r.modules == nil {
			r.modules = map[string]lua.LValue{}
		}
		r.modules[name] = module
	}
	ls.Push(r.modules[name])
	return 1
}

func run(ls *lua.LState, chunk config.Chunk) (lua.LValue, error) {
	code, err := compile(chunk)
	if err != nil {
		return nil, err
	}
	returned, err := lua51.Call(ls, ls.NewFunctionFromProto(code))
	if err != nil || len(returned) == 0 {
		return lua.LTrue, err
	}
	return returned[0], nil
}

func compile(chunk config.Chunk) (*lua.FunctionProto, error) {
	if chunk.Compiled != nil {
		return chunk.Compiled.Function(), nil
	}
	return lua51.Compile(chunk.Path, chunk.Text)
}

func globals() []string { return append(stdlib.Globals(), "require") }

func nearestGlobal(name string) string {
	return spelling.Nearest(name, append(globals(), "ipairs", "pairs", "string", "table", "tostring", "tonumber"))
}
