package install

import (
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"

	"planhooks/runtime/host"
	"planhooks/stdlib/files"
)

// noSettings is what a new file starts from.
const noSettings = "{}\n"

// entry is an item for one event's list in a host's settings.
type entry struct {
	event string
	value any
}

// setEntries makes these the only entries of planhooks under "hooks". All other
// bytes stay as they are, and what it adds is laid out like its neighbours. It
// gives nil for a file that was made only to hold them.
func setEntries(old []byte, format host.Format, entries []entry) ([]byte, error) {
	before := files.Text(old)
	text := before
	if strings.TrimSpace(text) == "" {
		text = noSettings
	}
	document, err := parseSettings(text, format)
	if fault, ok := errors.AsType[*files.Error](err); ok {
		fault.Text += "; mend it first"
		return nil, fault
	}
	root := document.Value.(*hujson.Object)
	layout := layoutOf(root)
	if old != nil {
		markIfEmpty(&root.AfterExtra, len(root.Members))
	}
	hooks := &hujson.Object{}
	if found := findMember(root, "hooks"); found == nil {
		layout.addMember(root, "hooks", hooks, 1)
	} else if hooks, _ = found.Value.(*hujson.Object); hooks != nil {
		markIfEmpty(&hooks.AfterExtra, len(hooks.Members))
	} else {
		return nil, &files.Error{Text: `"hooks" is not an object; mend it first`}
	}
	removed := false
	keep := map[*hujson.Array]int{} // counted from 1, so that any other list keeps none
	for _, entry := range entries {
		list, at, err := layout.put(hooks, entry)
		if err != nil {
			return nil, err
		}
		keep[list] = at + 1
	}
	removeMembers(hooks, func(value hujson.Value) bool {
		list, ok := value.Value.(*hujson.Array)
		dropped := ok && removeOurs(list, keep[list]-1)
		removed = removed || dropped
		return dropped && len(list.Elements) == 0 && clearEmpty(&list.AfterExtra)
	})
	if len(entries) == 0 && !removed {
		return old, nil
	}
	if len(entries) == 0 {
		removeEmptyHooks(root, hooks, format)
		if len(root.Members) == 0 && clearEmpty(&root.AfterExtra) && document.String() == noSettings {
			return nil, nil
		}
	} else if format.Versioned && findMember(root, "version") == nil {
		layout.addMember(root, "version", hujson.Int(1), 1)
	}
	if after := document.String(); after != before {
		return files.SavedLike(old, after), nil
	}
	return old, nil
}

// removeEmptyHooks takes out what install had to add around its entries. That
// puts "version" last; in any other place it is the user's, and needs its "hooks".
func removeEmptyHooks(root, hooks *hujson.Object, format host.Format) {
	if len(hooks.Members) > 0 || !clearEmpty(&hooks.AfterExtra) {
		return
	}
	last := &root.Members[len(root.Members)-1].Value
	if format.Versioned {
		if findMember(root, "version") != last {
			return
		}
		root.Members = root.Members[:len(root.Members)-1]
	}
	removeMembers(root, func(value hujson.Value) bool { return value.Value == hooks })
}

// parseSettings is as strict as the host, which drops every hook of a file that
// it cannot parse. A fault is a *files.Error.
func parseSettings(text string, format host.Format) (hujson.Value, error) {
	// The standard parser goes first, since it limits nesting.
	plain := text
	if format.Comments {
		plain = withoutComments(text)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(plain), new(json.RawMessage))); ok {
		line := 1 + strings.Count(plain[:max(0, syntax.Offset-1)], "\n")
		return hujson.Value{}, &files.Error{Line: line, Text: "not valid JSON (" + syntax.Error() + ")"}
	}
	document, err := hujson.Parse([]byte(text))
	if err != nil {
		return document, &files.Error{Text: "not valid JSON (" + err.Error() + ")"}
	} else if document.Value.Kind() != '{' {
		return document, &files.Error{Line: 1, Text: "not a JSON object"}
	}
	return document, nil
}

var stringOrComment = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"|//.*|/\*(?s:.*?)\*/`)
})

// withoutComments keeps the numbers of the lines.
func withoutComments(text string) string {
	if !strings.Contains(text, "/*") && !strings.Contains(text, "//") {
		return text
	}
	return stringOrComment().ReplaceAllStringFunc(text, func(found string) string {
		if found[0] == '"' {
			return found
		}
		return " " + strings.Repeat("\n", strings.Count(found, "\n"))
	})
}

// put sets an event's entry where an earlier one stood, or else last.
func (l layout) put(hooks *hujson.Object, e entry) (list *hujson.Array, at int, err error) {
	list = &hujson.Array{}
	if found := findMember(hooks, e.event); found == nil {
		l.addMember(hooks, e.event, list, 2)
	} else if list, _ = found.Value.(*hujson.Array); list != nil {
		markIfEmpty(&list.AfterExtra, len(list.Elements))
	} else {
		return nil, 0, &files.Error{Text: `"hooks.` + e.event + `" is not a list; mend it first`}
	}
	value, err := l.value(e.value, 3)
	if at = slices.IndexFunc(list.Elements, isOurEntry); at < 0 {
		l.addElement(list, value, 3)
		return list, len(list.Elements) - 1, err
	}
	// A formatter's layout of an unchanged entry is kept.
	if compact(list.Elements[at].Value) != compact(value) {
		list.Elements[at].Value = value
	}
	return list, at, err
}

// removeOurs drops planhooks' entries but for the one at keep, also from a
// group that the user has added hooks to.
func removeOurs(list *hujson.Array, keep int) (removed bool) {
	index := -1
	removeElements(list, func(item hujson.Value) bool {
		if index++; index == keep {
			return false
		} else if isOurEntry(item) {
			removed = true
			return true
		}
		if group := groupOf(item); group != nil && removeOurs(group, -1) {
			removed = true
		}
		return false
	})
	return removed
}

// isOurEntry takes a hook of ours, or a group of nothing else.
func isOurEntry(item hujson.Value) bool {
	if group := groupOf(item); group != nil {
		return len(group.Elements) > 0 && !slices.ContainsFunc(group.Elements, func(hook hujson.Value) bool { return !isOurEntry(hook) })
	}
	return isOurs(commandOf(gjson.Parse(compact(item.Value))))
}

func groupOf(item hujson.Value) *hujson.Array {
	if object, ok := item.Value.(*hujson.Object); ok && findMember(object, "hooks") != nil {
		group, _ := findMember(object, "hooks").Value.(*hujson.Array)
		return group
	}
	return nil
}
