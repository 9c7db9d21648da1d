package host

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"planhooks/runtime/event"
	"planhooks/runtime/jsonline"
)

// object is JSON that can be changed.
type object map[string]any

// objectAt is empty if the payload has no object there. Its numbers keep their digits.
func (p Payload) objectAt(path ...string) object {
	if len(path) > 0 {
		holder, name := p.at(path)
		p = holder.embedded(name)
	}
	value := object{}
	decoder := json.NewDecoder(bytes.NewReader(p.raw))
	decoder.UseNumber()
	if decoder.Decode(&value) != nil || value == nil {
		return object{}
	}
	return value
}

// with gives a copy that has a value at the end of a path.
func (o object) with(path []string, value any) object {
	if len(path) > 1 {
		inner, _ := o[path[0]].(map[string]any)
		value = object(inner).with(path[1:], value)
	}
	changed := object{}
	maps.Copy(changed, o)
	changed[path[0]] = value
	return changed
}

func (h *Host) inputPath(payload Payload) []string {
	if h.input == nil {
		return []string{"tool_input"}
	}
	return h.input(payload)
}

// setFields gives an input with the fields of a rewrite under the tool's own names.
// They do not fit if the tool lacks one, as a patch lacks a content.
func setFields(input object, fields map[string]any) (updated object, fits bool) {
	updated = maps.Clone(input)
	for name, value := range fields {
		for _, names := range [][]string{commandKeys, pathKeys, contentKeys, oldKeys, newKeys} {
			if names[0] != name {
				continue
			}
			at := slices.IndexFunc(names, func(name string) bool { return input[name] != nil })
			if at < 0 {
				return input, false
			}
			name = names[at]
		}
		updated[name] = value
	}
	return updated, true
}

// rewritten gives the call as it is if the fields do not fit it, since it will be denied.
func (h *Host) rewritten(payload Payload, fields map[string]any) event.Event {
	path := h.inputPath(payload)
	if input, fits := setFields(payload.objectAt(path...), fields); fits {
		if text, err := json.Marshal(payload.objectAt().with(path, input)); err == nil {
			payload = newPayload(text)
		}
	}
	ev, _ := h.Decode(payload) // this fails only without a working folder, and then the first call has failed
	return ev
}

// amend puts a rewrite or a replacement into the answer. Where the host cannot do
// that, it adds a denial to the verdict that gives the model the new form.
func (h *Host) amend(ev event.Event, verdict event.Verdict, can Abilities) (answer Answer, _ event.Verdict) {
	deny := func(rule, text string) event.Verdict {
		return verdict.With(event.Verdict{Findings: []event.Finding{{Rule: rule, Kind: event.Deny, Text: text}}})
	}
	amending := func(kind event.Kind) *event.Finding {
		if event.PhaseOf(ev.Name) != kind.Traits().Amends {
			return nil
		}
		return verdict.Last(kind)
	}
	if rewrite := amending(event.Rewrite); rewrite != nil && verdict.Decision() != event.Deny {
		payload := newPayload([]byte(ev.Raw))
		old := payload.objectAt(h.inputPath(payload)...)
		switch input, fits := setFields(old, rewrite.Fields); {
		case fits && sameJSON(old, input): // a denial would come again for ever
		case fits && can.Rewrite:
			answer.Input = &input
		default:
			return answer, deny(rewrite.Rule, newForm(rewrite.Fields))
		}
	}
	if replace := amending(event.Replace); replace != nil && can.Replace {
		answer.Output = &replace.Text
	} else if replace != nil {
		return answer, deny(replace.Rule, "The call has run. Take this as its output:\n"+replace.Text)
	}
	return answer, verdict
}

func sameJSON(a, b object) bool {
	first, _ := json.Marshal(a)
	second, _ := json.Marshal(b)
	return bytes.Equal(first, second)
}

func newForm(fields map[string]any) string {
	if command, ok := fields["command"].(string); ok && len(fields) == 1 {
		return "Run this instead:\n" + command
	}
	text, _ := jsonline.Marshal(fields)
	return "Make the call again, with these values:\n" + string(bytes.TrimSpace(text))
}
