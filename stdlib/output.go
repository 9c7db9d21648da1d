package stdlib

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"

	"planhooks/stdlib/files"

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
		c.Engine.Say(Message{Kind: "allow", Text: c.textOr(1, "Approved.")})
		return nil
	}},
	{"rewrite", rewrite},
	{"replace", func(c *Call) any {
		text := c.text(1)
		c.permit(ReplaceOutput, "")
		c.Check(c.Engine.Amend(Message{Kind: "replace", Text: text}))
		return nil
	}},
	{"heard", func(c *Call) any { return c.Engine.Heard(c.text(1)) }},
	{"list", func(c *Call) any { return List(c.texts(1), c.textOr(2, ", ")) }},
}

// List joins items for a message. Of many it names the first, and counts the rest.
func List(items []string, separator string) string {
	if extra := len(items) - listedItems; extra > 1 {
		items = append(items[:listedItems:listedItems], fmt.Sprintf("and %d more", extra))
	}
	return strings.Join(items, separator)
}

// Message is one call of the output module.
type Message struct {
	Kind, Text string // the kind is the function's name
	Key        string // what a reminder is known by, if not by its text
	Places     []files.Place
	Final      bool           // at a stop, it counts only if the turn ends
	Fields     map[string]any // of a rewrite
}

func rewrite(c *Call) any {
	value, err := FromLua(c.ls.Get(1))
	c.Check(err)
	fields, ok := value.(map[string]any)
	if !ok {
		c.Check(errors.New(`argument 1 must be a table of fields, such as { command = "pnpm install" }`))
	}
	for _, name := range []string{"command", "file_path", "content", "old_string", "new_string"} {
		if _, isText := fields[name].(string); fields[name] != nil && !isText {
			c.Check(errors.New("the field " + name + " must be a string"))
		}
	}
	if _, err := json.Marshal(fields); err != nil {
		c.Check(errors.New("a number is not finite"))
	}
	c.permit(RewriteInput, "")
	c.Check(c.Engine.Amend(Message{Kind: "rewrite", Fields: fields}))
	return nil
}

// say takes, after the text, a key or a table of details.
func say(c *Call, kind string) any {
	message := Message{Kind: kind, Text: c.text(1)}
	if c.ls.Get(2).Type() != lua.LTTable {
		message.Key = c.textOr(2, "")
	} else {
		details := c.settings(2, "key", "path", "line", "places", "final")
		message.Final = lua.LVAsBool(details.RawGetString("final"))
		message.Key, message.Places = lua.LVAsString(details.RawGetString("key")), c.places(details)
	}
	c.Engine.Say(message)
	return nil
}

// places reads the one place that the details may name themselves, and their list of places.
func (c *Call) places(details *lua.LTable) (places []files.Place) {
	if details.RawGetString("path") != lua.LNil || details.RawGetString("line") != lua.LNil {
		places = append(places, c.place(details))
	}
	switch list := details.RawGetString("places").(type) {
	case *lua.LNilType:
	case *lua.LTable:
		if list.RawGetString("path") != lua.LNil {
			c.Check(errors.New("places must be a list; give one place as path and line"))
		}
		for i := range list.Len() {
			places = append(places, c.place(list.RawGetInt(i+1)))
		}
	default:
		c.Check(fmt.Errorf("places must be a list, not %s", list.Type()))
	}
	return places
}

func (c *Call) place(value lua.LValue) files.Place {
	if value.Type() != lua.LTTable {
		c.Check(fmt.Errorf("a place must be a table with a path, not %s", value.Type()))
	}
	text := func(name string) string { return lua.LVAsString(c.ls.GetField(value, name)) }
	place := files.Place{Path: text("path"), Label: text("label"), Detail: text("detail")}
	if place.Path == "" {
		c.Check(errors.New("a place needs a path"))
	}
	if line := c.ls.GetField(value, "line"); line != lua.LNil {
		if number := lua.LVAsNumber(line); number >= 1 && number <= math.MaxInt32 {
			place.Line = int(number)
		} else {
			c.Check(fmt.Errorf("the line of %s must be a number from 1 up, not %s", place.Path, line))
		}
	}
	return place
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
