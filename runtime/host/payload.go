package host

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxPayload is the largest payload that is read.
const maxPayload = 128 << 20

// Payload is a JSON object from a host. A field of the wrong type reads as absent.
type Payload struct {
	raw    string
	fields []payloadField
}

type payloadField struct {
	name  string
	value gjson.Result
}

// ReadPayload stops at the end of the object, so a host need not close stdin.
func ReadPayload(input io.Reader) (Payload, error) {
	limited := &io.LimitedReader{R: transform.NewReader(input, unicode.BOMOverride(transform.Nop)), N: maxPayload}
	value, err := jsontext.NewDecoder(limited, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)).ReadValue()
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
	return newPayload(gjson.Parse(string(value))), nil
}

// newPayload notes where each field lies, so that a large one is passed over only once.
func newPayload(object gjson.Result) Payload {
	payload := Payload{raw: object.Raw}
	if object.IsObject() {
		object.ForEach(func(name, value gjson.Result) bool {
			payload.fields = append(payload.fields, payloadField{name.Str, value})
			return true
		})
	}
	return payload
}

func (p Payload) field(name string) (value gjson.Result) {
	for _, field := range p.fields {
		if field.name == name {
			value = field.value
		}
	}
	return value
}

func (p Payload) has(name string) bool { return p.field(name).Exists() }

// text gives the first of the named fields that holds any.
func (p Payload) text(names ...string) (text string) {
	for _, name := range names {
		text = cmp.Or(text, p.field(name).Str)
	}
	return text
}

// optionalText tells an empty text from an absent one.
func (p Payload) optionalText(name string) *string {
	if value := p.field(name); value.Type == gjson.String {
		return &value.Str
	}
	return nil
}

func (p Payload) flag(name string) bool { return p.field(name).Type == gjson.True }

func (p Payload) object(name string) Payload { return newPayload(p.field(name)) }
