package main

import (
	"fmt"
	"reflect"
	"strings"
)

// literal writes a value as Go source for the named package. It leaves out private and empty fields.
// The compiler lays such a literal out in the binary, so it costs nothing at start-up.
func literal(value any, inPackage string) string {
	return printer{inPackage}.value(reflect.ValueOf(value), true)
}

type printer struct{ inPackage string }

// value leaves out the type of a composite unless withType is set, as Go allows within a slice.
func (p printer) value(v reflect.Value, withType bool) string {
	typeName := ""
	if withType {
		typeName = p.typeName(v.Type())
	}
	switch v.Kind() {
	case reflect.Interface:
		return p.typeName(v.Elem().Type()) + "(" + p.value(v.Elem(), false) + ")"
	case reflect.Pointer:
		return strings.Replace(typeName, "*", "&", 1) + p.value(v.Elem(), false)
	case reflect.Slice:
		items := make([]string, v.Len())
		for i := range items {
			items[i] = p.value(v.Index(i), false)
		}
		return typeName + "{" + strings.Join(items, ", ") + "}"
	case reflect.Struct:
		return typeName + "{" + p.fields(v) + "}"
	case reflect.String:
		return fmt.Sprintf("%q", v.String())
	case reflect.Float64:
		return fmt.Sprint(v.Float())
	case reflect.Bool, reflect.Int, reflect.Uint8, reflect.Uint32:
		return fmt.Sprint(v.Interface())
	}
	panic("a " + v.Type().String() + " cannot be static data")
}

// fields starts a new line for each field that is a list.
func (p printer) fields(v reflect.Value) string {
	var text strings.Builder
	for field, value := range v.Fields() {
		isList := value.Kind() == reflect.Slice
		if !field.IsExported() || value.IsZero() || (isList && value.Len() == 0) {
			continue
		} else if isList {
			text.WriteString("\n")
		}
		text.WriteString(field.Name + ": " + p.value(value, true) + ", ")
	}
	if strings.Contains(text.String(), "\n") {
		return "\n" + strings.TrimPrefix(text.String(), "\n") + "\n"
	}
	return text.String()
}

func (p printer) typeName(t reflect.Type) string {
	return strings.ReplaceAll(t.String(), p.inPackage+".", "")
}
