package lua51

import (
	"errors"
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

const whitespace = " \t\n\v\f\r"

// parseNumber reads a decimal or hexadecimal number as C does. Go also takes 1_000 and wants a p after 0x.
func parseNumber(text string) (float64, bool) {
	text = strings.Trim(text, whitespace)
	if strings.Contains(text, "_") {
		return 0, false
	}
	if strings.ContainsAny(text, "xX") && !strings.ContainsAny(text, "pP") {
		text += "p0"
	}
	value, err := strconv.ParseFloat(text, 64)
	return value, err == nil || errors.Is(err, strconv.ErrRange)
}

// formatNumber writes n as Lua does, with 14 significant digits.
func formatNumber(n float64) string {
	switch {
	case math.IsNaN(n):
		return "nan"
	case math.IsInf(n, 1):
		return "inf"
	case math.IsInf(n, -1):
		return "-inf"
	}
	return strconv.FormatFloat(n, 'g', 14, 64)
}

func toNumber(value lua.LValue) (float64, bool) {
	switch v := value.(type) {
	case lua.LNumber:
		return float64(v), true
	case lua.LString:
		return parseNumber(string(v))
	}
	return 0, false
}

func toText(value lua.LValue) (string, bool) {
	switch v := value.(type) {
	case lua.LString:
		return string(v), true
	case lua.LNumber:
		return formatNumber(float64(v)), true
	}
	return "", false
}

func checkText(ls *lua.LState, n int) string {
	text, ok := toText(ls.Get(n))
	if !ok {
		ls.TypeError(n, lua.LTString)
	}
	return text
}

func optText(ls *lua.LState, n int, fallback string) string {
	if ls.Get(n) == lua.LNil {
		return fallback
	}
	return checkText(ls, n)
}

func checkNumber(ls *lua.LState, n int) float64 {
	number, ok := toNumber(ls.Get(n))
	if !ok {
		ls.TypeError(n, lua.LTNumber)
	}
	return number
}

// checkInt drops the fraction of argument n, and clamps it so that sums of indexes cannot overflow.
func checkInt(ls *lua.LState, n int) int {
	const bound = min(1<<53, math.MaxInt/4)
	number := checkNumber(ls, n)
	if math.IsNaN(number) {
		return 0
	}
	return int(max(-bound, min(number, bound)))
}

func optInt(ls *lua.LState, n, fallback int) int {
	if ls.Get(n) == lua.LNil {
		return fallback
	}
	return checkInt(ls, n)
}

// textBuffer builds a string of at most maxString bytes.
type textBuffer struct {
	state *lua.LState
	built strings.Builder
}

func (b *textBuffer) add(text string) {
	checkSize(b.state, b.built.Len()+len(text))
	b.built.Grow(len(text)) // doubles, and so leaves less garbage than appending
	b.built.WriteString(text)
}

func (b *textBuffer) value() lua.LString { return lua.LString(b.built.String()) }
