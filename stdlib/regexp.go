package stdlib

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// One call cannot be stopped midway, so what it builds is bounded.
const (
	maxReplaced = 64 << 20
	maxMatches  = 1 << 20 // each group of a match counts as one more
)

var regexpFunctions = []Function{
	{"match", func(c *Call) any { return c.regexp(2).MatchString(c.text(1)) }},
	{"find", func(c *Call) any {
		groups := c.regexp(2).FindStringSubmatch(c.text(1))
		if groups == nil {
			return nil
		}
		return results(mapped(groups, func(group string) any { return group }))
	}},
	{"find_all", func(c *Call) any {
		matches := c.regexp(2).FindAllString(c.text(1), maxMatches+1)
		c.checkMatches(len(matches), maxMatches)
		return matches
	}},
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

func (c *Call) checkMatches(count, limit int) {
	if count > limit {
		c.Check(fmt.Errorf("more than the limit of %d matches", limit))
	}
}

// replaceAll is ReplaceAllString with a bound on the result.
func replaceAll(c *Call) any {
	text, pattern, template := c.text(1), c.regexp(2), c.text(3)
	groups := strings.Count(template, "$")
	var result []byte
	end := 0
	limit := maxMatches / (1 + pattern.NumSubexp())
	matches := pattern.FindAllStringSubmatchIndex(text, limit+1)
	c.checkMatches(len(matches), limit)
	for _, match := range matches {
		if len(result)+len(template)+groups*(match[1]-match[0]) > maxReplaced {
			c.Check(errors.New("the result is larger than the limit of 64 MB"))
		}
		result = pattern.ExpandString(append(result, text[end:match[0]]...), template, text, match)
		end = match[1]
	}
	return string(result) + text[end:]
}
