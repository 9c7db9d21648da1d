package stdlib

import (
	"errors"
	"regexp"
	"strings"
)

const maxReplaced = 64 << 20

var regexpFunctions = []Function{
	{"match", func(c *Call) any { return c.regexp(2).MatchString(c.text(1)) }},
	{"find", func(c *Call) any {
		groups := c.regexp(2).FindStringSubmatch(c.text(1))
		if groups == nil {
			return nil
		}
		return results(mapped(groups, func(group string) any { return group }))
	}},
	{"find_all", func(c *Call) any { return c.regexp(2).FindAllString(c.text(1), -1) }},
	{"replace", replaceAll},
	{"quote", func(c *Call) any { return regexp.QuoteMeta(c.text(1)) }},
}

// regexp compiles a pattern once for a rule, which may use it in a loop.
func (c *Call) regexp(n int) *regexp.Regexp {
	source := c.text(n)
	if c.patterns[source] == nil {
		pattern, err := regexp.Compile(source)
		c.Check(err)
		if c.patterns == nil {
			c.patterns = map[string]*regexp.Regexp{}
		}
		c.patterns[source] = pattern
	}
	return c.patterns[source]
}

// replaceAll is ReplaceAllString with a bound on the result.
func replaceAll(c *Call) any {
	text, pattern, template := c.text(1), c.regexp(2), c.text(3)
	groups := strings.Count(template, "$")
	var result []byte
	end := 0
	for _, match := range pattern.FindAllStringSubmatchIndex(text, -1) {
		if len(result)+len(template)+groups*(match[1]-match[0]) > maxReplaced {
			c.Check(errors.New("the result is larger than the limit of 64 MB"))
		}
		result = pattern.ExpandString(append(result, text[end:match[0]]...), template, text, match)
		end = match[1]
	}
	return string(result) + text[end:]
}
