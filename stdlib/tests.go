package stdlib

import (
	"errors"

	lua "github.com/yuin/gopher-lua"

	"planhooks/stdlib/testdiff"
)

func listTests(c *Call) any { return testdiff.Names(c.text(1), c.text(2)) }

func weakenedTests(c *Call) any {
	list, ok := c.ls.Get(1).(*lua.LTable)
	if !ok {
		c.refuse(1, "a list of tables")
	}
	changes := make([]testdiff.File, list.Len())
	for i := range changes {
		change, ok := list.RawGetInt(i + 1).(*lua.LTable)
		if !ok || change.RawGetString("path") == lua.LNil {
			c.Check(errors.New("each change must be a table with a path"))
		}
		text := func(name string) string { return lua.LVAsString(change.RawGetString(name)) }
		changes[i] = testdiff.File{Path: text("path"), Old: text("old"), New: text("new")}
	}
	return mapped(testdiff.Compare(changes), func(found testdiff.Weakening) Record {
		return Record{{"path", found.Path}, {"line", found.Line}, {"name", found.Name}, {"how", string(found.How)}}
	})
}
