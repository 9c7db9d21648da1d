package lua51

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// conversion is one %-directive of string.format.
type conversion struct {
	flags     string
	width     int
	precision int // -1 if not given
	verb      byte
}

// stringFormat checks and converts one argument at a time; Go's fmt has other verbs and never fails.
func stringFormat(ls *lua.LState) int {
	rest := checkText(ls, 1)
	out := textBuffer{state: ls}
	for arg := 2; ; {
		checkContext(ls)
		literal, directive, found := strings.Cut(rest, "%")
		out.add(literal)
		if !found {
			return give(ls, out.value())
		}
		if rest, found = strings.CutPrefix(directive, "%"); found {
			out.add("%")
			continue
		}
		var c conversion
		c, rest = parseConversion(ls, directive)
		c.write(&out, arg)
		arg++
	}
}

func parseConversion(ls *lua.LState, s string) (c conversion, rest string) {
	rest = strings.TrimLeft(s, "-+ #0")
	c.flags, c.precision = s[:len(s)-len(rest)], -1
	c.width, rest = cutSize(ls, rest)
	if after, found := strings.CutPrefix(rest, "."); found {
		c.precision, rest = cutSize(ls, after)
	}
	if rest == "" || len(c.flags) > 5 {
		ls.RaiseError("invalid option '%%%.10s' to 'format'", s)
	}
	c.verb = rest[0]
	return c, rest[1:]
}

func cutSize(ls *lua.LState, s string) (size int, rest string) {
	rest = strings.TrimLeft(s, "0123456789")
	digits := s[:len(s)-len(rest)]
	if len(digits) > 2 {
		ls.RaiseError("invalid format (width or precision too long)")
	}
	size, _ = strconv.Atoi(digits) // no digits mean 0
	return size, rest
}

func (c conversion) write(out *textBuffer, arg int) {
	ls := out.state
	switch c.verb {
	case 's':
		text := checkText(ls, arg)
		if c.precision >= 0 {
			text = text[:min(c.precision, len(text))]
		}
		out.add(c.pad(text))
	case 'q':
		writeQuoted(out, checkText(ls, arg))
	case 'c':
		out.add(c.pad(string([]byte{byte(checkInt(ls, arg))})))
	case 'd', 'i':
		out.add(c.signed(int64(checkNumber(ls, arg))))
	case 'u', 'o', 'x', 'X':
		out.add(c.unsigned(checkNumber(ls, arg)))
	case 'e', 'E', 'f', 'g', 'G':
		out.add(c.float(checkNumber(ls, arg)))
	default:
		ls.RaiseError("invalid option '%%%c' to 'format'", c.verb)
	}
}

// pad counts bytes, where Go would count characters.
func (c conversion) pad(text string) string {
	padding := strings.Repeat(" ", max(c.width-len(text), 0))
	if strings.Contains(c.flags, "-") {
		return text + padding
	}
	return padding + text
}

func (c conversion) signed(n int64) string {
	if n == 0 && c.precision == 0 { // no digits; Go would drop the sign too
		return c.pad(strings.TrimSuffix(fmt.Sprintf("%"+c.flags+"d", 0), "0"))
	}
	c.verb = 'd'
	return c.sprint(n)
}

func (c conversion) unsigned(n float64) string {
	bits := uint64(n)
	if n < 0 {
		bits = uint64(int64(n))
	}
	c.flags = strings.ReplaceAll(strings.ReplaceAll(c.flags, "+", ""), " ", "") // C prints no sign here
	if bits == 0 {
		c.flags = strings.ReplaceAll(c.flags, "#", "") // and no 0x before zero
	}
	if c.verb == 'u' {
		c.verb = 'd'
	}
	return c.sprint(bits)
}

func (c conversion) float(n float64) string {
	if math.IsInf(n, 0) || math.IsNaN(n) {
		return c.pad(formatNumber(n))
	}
	if c.precision < 0 {
		c.precision = 6 // Go's %g would print every digit
	}
	return c.sprint(n)
}

func (c conversion) sprint(number any) string {
	if c.precision < 0 {
		return fmt.Sprintf("%"+c.flags+"*"+string(rune(c.verb)), c.width, number)
	}
	return fmt.Sprintf("%"+c.flags+"*.*"+string(rune(c.verb)), c.width, c.precision, number)
}

func writeQuoted(out *textBuffer, text string) {
	out.add(`"`)
	for i := range len(text) {
		checkContext(out.state)
		switch text[i] {
		case '"', '\\', '\n':
			out.add(`\`)
			out.add(text[i : i+1])
		case '\r':
			out.add(`\r`)
		case 0:
			out.add(`\000`)
		default:
			out.add(text[i : i+1])
		}
	}
	out.add(`"`)
}
