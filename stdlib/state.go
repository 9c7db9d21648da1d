package stdlib

import (
	"encoding/json"
	"strconv"

	"github.com/tidwall/gjson"

	"planhooks/stdlib/spelling"
)

var stateFunctions = []Function{
	{"get", func(c *Call) any {
		values, key := c.state(2)
		return gjson.Parse(values.Get(key)).Value()
	}},
	{"set", func(c *Call) any {
		values, key := c.state(3)
		text := ""
		if c.has(2) {
			text = c.json(2)
		}
		c.Check(values.Update(key, func(string) string { return text }))
		return nil
	}},
	{"add", addToSet},
	{"increment", func(c *Call) any {
		values, key := c.state(2)
		var count int
		c.Check(values.Update(key, func(old string) string {
			count = int(gjson.Parse(old).Int()) + 1
			return strconv.Itoa(count)
		}))
		return count
	}},
}

// state gives the values of the scope that argument n names, and argument 1's key in them.
func (c *Call) state(n int) (Values, string) {
	scope := c.textOr(n, "session")
	if scope != "session" && scope != "repo" {
		c.Check(spelling.Unknown("scope", scope, []string{"session", "repo"}))
	}
	values, prefix := c.Engine.State(scope == "repo")
	return values, prefix + c.text(1)
}

func addToSet(c *Call) any {
	values, key := c.state(3)
	added := c.texts(2)
	var members []string
	c.Check(values.Update(key, func(old string) string {
		members = mapped(gjson.Parse(old).Array(), gjson.Result.String)
		seen := make(map[string]bool, len(members))
		for _, member := range members {
			seen[member] = true
		}
		known := len(members)
		for _, member := range added {
			if !seen[member] {
				seen[member], members = true, append(members, member)
			}
		}
		if len(members) == known {
			return old
		}
		text, _ := json.Marshal(members)
		return string(text)
	}))
	return members
}
