package host

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"planhooks/runtime/event"
)

// maxPayload is the largest payload that is read.
const maxPayload = 128 << 20

// Payload is a JSON object from a host. A field of the wrong type reads as absent.
type Payload struct {
	raw    jsontext.Value
	fields []payloadField
}

// payloadField is decoded only when it is asked for, since it may be a tool's whole output.
type payloadField struct {
	name  string
	value jsontext.Value
}

// ReadPayload stops at the end of the object, so a host need not close stdin.
func ReadPayload(input io.Reader) (Payload, error) {
	input = bufio.NewReaderSize(input, 64<<10) // the transformer asks for only 4 KB at a time
	limited := &io.LimitedReader{R: transform.NewReader(input, unicode.BOMOverride(transform.Nop)), N: maxPayload}
	value, err := newDecoder(limited).ReadValue()
	switch {
	case err != nil && limited.N == 0:
		return Payload{}, fmt.Errorf("the payload on stdin is larger than the limit of %d MB", maxPayload>>20)
	case errors.Is(err, io.EOF):
		return Payload{}, errors.New("there is no payload on stdin")
	case err != nil:
		return Payload{}, fmt.Errorf("the payload on stdin is not valid JSON: %w", errors.Unwrap(err))
	case value.Kind() != '{':
		return Payload{}, errors.New("the payload on stdin is not a JSON object")
	}
	return newPayload(value), nil
}

func newDecoder(input io.Reader) *jsontext.Decoder {
	return jsontext.NewDecoder(input, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

// newPayload notes where each field lies, so that a large one is passed over only once.
func newPayload(object jsontext.Value) Payload {
	payload := Payload{raw: object}
	if object.Kind() != '{' {
		return payload
	}
	decoder := newDecoder(bytes.NewBuffer(object))
	for _, err := decoder.ReadToken(); err == nil && decoder.PeekKind() == '"'; {
		token, _ := decoder.ReadToken()
		name := token.String()
		var value jsontext.Value
		if value, err = decoder.ReadValue(); err == nil {
			end := int(decoder.InputOffset())
			payload.fields = append(payload.fields, payloadField{name, object[end-len(value) : end]})
		}
	}
	return payload
}

func (p Payload) rawField(name string) (value jsontext.Value) {
	for _, field := range p.fields {
		if field.name == name {
			value = field.value
		}
	}
	return value
}

func (p Payload) field(name string) gjson.Result { return gjson.ParseBytes(p.rawField(name)) }

func (p Payload) has(name string) bool { return p.rawField(name) != nil }

// text gives the first of the named fields that holds any.
func (p Payload) text(names ...string) (text string) {
	for _, name := range names {
		if value := p.rawField(name); text == "" && value.Kind() == '"' {
			text = unquote(value)
		}
	}
	return text
}

// optionalText tells an empty text from an absent one.
func (p Payload) optionalText(names ...string) *string {
	for _, name := range names {
		if value := p.rawField(name); value.Kind() == '"' {
			return new(unquote(value))
		}
	}
	return nil
}

func unquote(value jsontext.Value) string {
	text, _ := jsontext.AppendUnquote(nil, value) // it has been validated, but for UTF-8, which this mends
	return string(text)
}

func (p Payload) flag(name string) bool { return p.field(name).Type == gjson.True }

func (p Payload) object(name string) Payload { return newPayload(p.rawField(name)) }

// embedded reads an object that may come as JSON inside a string.
func (p Payload) embedded(name string) Payload {
	if p.rawField(name).Kind() == '"' {
		return newPayload(jsontext.Value(p.text(name)))
	}
	return p.object(name)
}

// at follows a path of objects to the one that holds its last field.
func (p Payload) at(path []string) (holder Payload, name string) {
	for _, step := range path[:len(path)-1] {
		p = p.object(step)
	}
	return p, path[len(path)-1]
}

// outputAt reads a tool's output: a text, or as from an MCP server a list of parts.
func (p Payload) outputAt(path ...string) string {
	holder, name := p.at(path)
	value := holder.field(name)
	if value.IsObject() {
		value = value.Get("content")
	}
	if !value.IsArray() {
		return value.Str
	}
	var texts []string
	for _, text := range value.Get("#.text").Array() {
		texts = append(texts, text.Str)
	}
	return strings.Join(texts, "\n")
}

// list reads a field that holds one text or several.
func (p Payload) list(name string) (texts []string) {
	for _, item := range p.field(name).Array() {
		texts = append(texts, item.Str)
	}
	return texts
}

// number is nil if the field holds none.
func (p Payload) number(name string) *int {
	if value := p.field(name); value.Type == gjson.Number {
		return new(int(value.Num))
	}
	return nil
}

// ToolInput gives the arguments of a tool call as JSON, wherever the host has put them.
func (p Payload) ToolInput() string {
	return gjson.GetBytes(p.raw, "[tool_input,toolArgs,output.args]").Raw
}

// hasTranscriptIn reports whether the session's transcript lies in a folder of that name, nearer than any other hidden one.
func (p Payload) hasTranscriptIn(folder string) bool {
	path := filepath.ToSlash(p.text("transcript_path"))
	return strings.HasPrefix(path[strings.LastIndex(path, "/.")+1:], folder+"/")
}

// replacement is empty if the payload does not say what is replaced.
func (p Payload) replacement(old, updated, all string) []event.Replacement {
	if !p.has(old) {
		return nil
	}
	return []event.Replacement{{Old: p.text(old), New: p.text(updated), All: p.flag(all)}}
}
