package stdlib

import (
	"encoding/json"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

var jsonFunctions = []Function{
	{"encode", func(c *Call) any { return c.json(1) }},
	{"decode", func(c *Call) any { return c.DecodeJSON(c.text(1)) }},
}

// DecodeJSON raises if the text is not JSON.
func (c *Call) DecodeJSON(text string) (value any) {
	c.Check(json.Unmarshal([]byte(text), &value))
	return value
}

func (c *Call) json(n int) string {
	text, err := encodeJSON(c.ls.Get(n))
	c.Check(err)
	return text
}

func encodeJSON(value lua.LValue) (string, error) {
	data, err := FromLua(value)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err = encoder.Encode(data)
	return strings.TrimSuffix(text.String(), "\n"), err
}
