package install

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// layout is how a JSON file is indented. Without an indent it is all on one line.
type layout struct{ indent string }

func layoutOf(root *hujson.Object) layout {
	if len(root.Members) == 0 {
		return layout{"  "}
	}
	space := string(root.Members[0].Name.BeforeExtra)
	if newline := strings.LastIndexByte(space, '\n'); newline >= 0 {
		line := space[newline+1:]
		return layout{line[:len(line)-len(strings.TrimLeft(line, " \t"))]}
	}
	return layout{}
}

func (l layout) newline(depth int) hujson.Extra {
	if l.indent == "" {
		return nil
	}
	return hujson.Extra("\n" + strings.Repeat(l.indent, depth))
}

func (l layout) value(value any, depth int) (hujson.ValueTrimmed, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(strings.Repeat(l.indent, depth), l.indent)
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	parsed, err := hujson.Parse(text.Bytes())
	return parsed.Value, err
}

// open puts a container's closing bracket on a line of its own.
func (l layout) open(closing *hujson.Extra, depth int) {
	if isBlank(*closing) {
		*closing = append(*closing, l.newline(depth-1)...)
	}
}

// JSON has no comments, so one space before the closing bracket is what marks a
// container that the user had left empty. Uninstall keeps those, and removes its own.
const usersMark = " "

func markIfEmpty(closing *hujson.Extra, size int) {
	if size == 0 && isBlank(*closing) {
		*closing = hujson.Extra(usersMark)
	}
}

// clearEmpty drops the space inside a container that has become empty, and reports whether
// the container may be removed: it holds no comment, and the user had not left it empty.
func clearEmpty(closing *hujson.Extra) (isOurs bool) {
	if !isBlank(*closing) {
		return false
	}
	isOurs, *closing = !bytes.HasPrefix(*closing, []byte(usersMark)), nil
	return isOurs
}

func (l layout) addMember(object *hujson.Object, name string, value hujson.ValueTrimmed, depth int) {
	member := hujson.ObjectMember{
		Name:  hujson.Value{BeforeExtra: l.newline(depth), Value: hujson.String(name)},
		Value: hujson.Value{Value: value},
	}
	if l.indent != "" {
		member.Value.BeforeExtra = hujson.Extra(" ")
	}
	if len(object.Members) == 0 {
		l.open(&object.AfterExtra, depth)
	}
	object.Members = append(object.Members, member)
}

func (l layout) addElement(list *hujson.Array, value hujson.ValueTrimmed, depth int) {
	if len(list.Elements) == 0 {
		l.open(&list.AfterExtra, depth)
	}
	list.Elements = append(list.Elements, hujson.Value{BeforeExtra: l.newline(depth), Value: value})
}

// findMember gives the last of that name, which is the one that counts in JSON.
func findMember(object *hujson.Object, name string) *hujson.Value {
	for i, member := range slices.Backward(object.Members) {
		if member.Name.Value.(hujson.Literal).String() == name {
			return &object.Members[i].Value
		}
	}
	return nil
}

// closeUp moves what follows the last item to its container, since hujson would take it for a trailing comma.
func closeUp(last *hujson.Value, closing *hujson.Extra) {
	*closing, last.AfterExtra = slices.Concat(last.AfterExtra, *closing), nil
}

// isBlank tells mere space from a comment.
func isBlank(extra hujson.Extra) bool { return len(bytes.TrimSpace(extra)) == 0 }

func removeMembers(object *hujson.Object, drop func(hujson.Value) bool) {
	count := len(object.Members)
	object.Members = slices.DeleteFunc(object.Members, func(member hujson.ObjectMember) bool { return drop(member.Value) })
	if left := len(object.Members); left > 0 && left < count {
		closeUp(&object.Members[left-1].Value, &object.AfterExtra)
	}
}

func removeElements(list *hujson.Array, drop func(hujson.Value) bool) {
	list.Elements = slices.DeleteFunc(list.Elements, drop)
	if left := len(list.Elements); left > 0 {
		closeUp(&list.Elements[left-1], &list.AfterExtra)
	}
}

func compact(value hujson.ValueTrimmed) string {
	minimal := hujson.Value{Value: value}.Clone()
	minimal.Minimize()
	return minimal.String()
}
