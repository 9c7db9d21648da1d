package stdlib

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

const listedItems = 20

var outputFunctions = []Function{
	{"context", func(c *Call) any { return say(c, "context") }},
	{"notify", func(c *Call) any { return say(c, "notify") }},
	{"ask", func(c *Call) any { return say(c, "ask") }},
	{"deny", func(c *Call) any { return say(c, "deny") }},
	{"allow", func(c *Call) any {
		c.permit(Approve, "")
		c.Engine.Say("allow", c.textOr(1, "Approved."), "")
		return nil
	}},
	{"heard", func(c *Call) any { return c.Engine.Heard(c.text(1)) }},
	{"list", func(c *Call) any {
		items := c.texts(1)
		if extra := len(items) - listedItems; extra > 1 {
			items = append(items[:listedItems], fmt.Sprintf("and %d more", extra))
		}
		return strings.Join(items, c.textOr(2, ", "))
	}},
}

func say(c *Call, kind string) any {
	c.Engine.Say(kind, c.text(1), c.textOr(2, ""))
	return nil
}

func printValues(c *Call) any {
	words := make([]string, c.ls.GetTop())
	for i := range words {
		value := c.ls.Get(i + 1)
		words[i] = value.String()
		if _, isTable := value.(*lua.LTable); isTable {
			if text, err := encodeJSON(value); err == nil {
				words[i] = text
			}
		}
	}
	c.Engine.Print(strings.Join(words, " "))
	return nil
}
