package stdlib

import (
	"encoding/json"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	lua "github.com/yuin/gopher-lua"
)

var jsonFunctions = []Function{
	{"encode", func(c *Call) any { return c.json(1) }},
	{"decode", func(c *Call) any { return c.DecodeJSON(c.text(1)) }},
}

// DecodeJSON raises if the text is not JSON.
func (c *Call) DecodeJSON(text string) (value any) {
	if hasTooManyParts(text) {
		c.Check(errTooComplex)
	}
	c.Check(json.Unmarshal([]byte(text), &value))
	return value
}

// hasTooManyParts counts before decoding, which takes twenty times a text's size and cannot be stopped.
func hasTooManyParts(text string) bool {
	const maxTokens = 3 * maxNodes // a part may have a name and a closing bracket
	if len(text) <= maxTokens {
		return false
	}
	decoder := jsontext.NewDecoder(strings.NewReader(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	for range maxTokens {
		if _, err := decoder.ReadToken(); err != nil {
			return false
		}
	}
	return true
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
