package stdlib

import (
	"context"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"planhooks/stdlib/files"
	"planhooks/stdlib/lua51"
	"planhooks/stdlib/spelling"
)

// Call is one call of a binding. It checks all arguments, so that mistakes read alike.
type Call struct {
	*Env
	ls   *lua.LState
	name string
}

// Context ends when the rule must stop.
func (c *Call) Context() context.Context { return c.ls.Context() }

// Check raises err, if there is one, at the calling line.
func (c *Call) Check(err error) {
	if err != nil {
		lua51.Raise(c.ls, fmt.Errorf("%s: %w", c.name, err))
	}
}

func (c *Call) refuse(n int, want string) {
	c.Check(fmt.Errorf("argument %d must be %s, not %s", n, want, c.ls.Get(n).Type()))
}

func (c *Call) has(n int) bool { return c.ls.Get(n) != lua.LNil }

func (c *Call) text(n int) string {
	value := c.ls.Get(n)
	if !lua.LVCanConvToString(value) {
		c.refuse(n, "a string")
	}
	return lua.LVAsString(value)
}

func (c *Call) textOr(n int, fallback string) string {
	if !c.has(n) {
		return fallback
	}
	return c.text(n)
}

func (c *Call) countOr(n, fallback int) int {
	number, ok := c.ls.Get(n).(lua.LNumber)
	if !c.has(n) {
		return fallback
	} else if !ok || number < 0 {
		c.refuse(n, "a count")
	}
	return int(min(number, 1<<30))
}

// texts takes one string as a list of one.
func (c *Call) texts(n int) []string {
	list, ok := textList(c.ls.Get(n))
	if !ok {
		c.refuse(n, "a list of strings")
	}
	return list
}

func (c *Call) globs(n int) files.Globs {
	globs, err := files.NewGlobs(c.texts(n))
	c.Check(err)
	return globs
}

// settings reads an optional table, and refuses keys other than the valid ones.
func (c *Call) settings(n int, valid ...string) *lua.LTable {
	if !c.has(n) {
		return &lua.LTable{}
	}
	table, ok := c.ls.Get(n).(*lua.LTable)
	if !ok {
		c.refuse(n, "a table")
	}
	table.ForEach(func(key, _ lua.LValue) {
		if name, _ := spelling.Canonical(key.String(), valid); name != key.String() {
			c.Check(spelling.Unknown("setting", key.String(), valid))
		}
	})
	return table
}

func (c *Call) permit(capability Capability, object string) bool {
	permitted, err := c.Engine.Permit(capability, object)
	c.Check(err)
	return permitted
}

func textList(value lua.LValue) (list []string, ok bool) {
	table, ok := value.(*lua.LTable)
	if !ok {
		return []string{lua.LVAsString(value)}, lua.LVCanConvToString(value)
	}
	list = make([]string, table.Len())
	for i := range list {
		item := table.RawGetInt(i + 1)
		if !lua.LVCanConvToString(item) {
			return nil, false
		}
		list[i] = lua.LVAsString(item)
	}
	return list, true
}
