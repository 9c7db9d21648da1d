package secret

import (
	"strings"

	"planhooks/stdlib/anyof"
)

const (
	dashes         = "-----"
	keyHeaderStart = dashes + "BEGIN "
	keyFooterStart = dashes + "END "
	// minKeyRow is the shortest run of base64 that is taken for a row of a key.
	minKeyRow = 32
	// maxMargin is how much may stand before a row, such as "E   " or "> ".
	maxMargin = 4
)

// nextMarker returns the first place from text[from:] where a BEGIN or END marker could start.
func nextMarker(text string, from int) (int, bool) {
	next := strings.Index(text[from:], dashes)
	if next < 0 {
		return 0, false
	}
	return skip(text, from+next, func(c byte) bool { return c == '-' }) - len(dashes), true
}

// keyMarkerEnd returns the end of the marker at text[marker:], if its label
// names a PEM, OpenSSH or PGP private key.
func keyMarkerEnd(text string, marker int) (int, bool) {
	end := skip(text, marker+len(dashes), func(c byte) bool { return isUpper(c) || isDigit(c) || c == ' ' })
	return end + len(dashes), strings.Contains(text[marker:end], "PRIVATE KEY") && strings.HasPrefix(text[end:], dashes)
}

// readPrivateKey looks at the header at line[at:]. It is a key if the body
// follows on this line, or if it opens a block that goes on below.
func readPrivateKey(line string, at int) (Finding, int) {
	body, ok := keyMarkerEnd(line, at)
	if !ok {
		return Finding{}, at
	}
	first := skipRowBreak(line, body)
	row := line[first:skip(line, first, isBase64)]
	if len(row) >= minKeyRow && !isPlaceholder(row) || anyof.Prefix(line[first:], "Proc-Type:", "Version:") {
		end := keyEnd(line, body)
		return Finding{kindPrivateKey, at, end}, end
	}
	if opensBlock(line[:at]) && strings.TrimSpace(line[body:]) == "" {
		return Finding{kindPrivateKey, at, body}, body
	}
	return Finding{}, body
}

// opensBlock tells what stands before a key's header (indentation, a comment
// sign, an opening quote) from a sentence that ends by naming the header.
func opensBlock(before string) bool {
	last := byteAt(before, skipBack(before, len(before), isBlank)-1)
	return !isAlnum(last)
}

// skipRowBreak passes what parts two rows of a key: white space, escaped
// newlines, and the quotes and plus signs of joined strings.
func skipRowBreak(text string, i int) int {
	for i < len(text) {
		switch c := text[i]; {
		case c == '\\' && isOneOf(byteAt(text, i+1), "nr"):
			i += 2
		case c <= ' ' || isQuote(c) || isOneOf(c, `\+,`):
			i++
		default:
			return i
		}
	}
	return i
}

// keyEnd returns the end of the key whose body starts at text[body:]: its
// footer or, if that was cut off, its last row.
func keyEnd(text string, body int) int {
	if footer, ok := nextMarker(text, body); ok && strings.HasPrefix(text[footer:], keyFooterStart) {
		if end, ok := keyMarkerEnd(text, footer); ok {
			return end
		}
	}
	end := body
	for {
		start, stop, ok := nextRow(text, end)
		switch {
		case ok:
			end = stop
		case anyof.Prefix(text[start:], "Proc-Type:", "DEK-Info:", "Version:", "Comment:"):
			end = skip(text, start, func(c byte) bool { return c != '\n' && c != '\\' })
		default:
			return end
		}
	}
}

// nextRow finds the row of a key that follows text[:i], perhaps behind a margin
// such as a test runner prints. If there is none, start is where other text begins.
func nextRow(text string, i int) (start, end int, ok bool) {
	start = skipRowBreak(text, i)
	for from := start; from <= start+maxMargin && from < len(text); from = end + 1 {
		if end = skip(text, from, isBase64); end-from >= minKeyRow {
			return from, end, true
		}
	}
	return start, start, false
}

// rowsBefore returns where the rows at the end of text start, or len(text) if it ends with none.
func rowsBefore(text string) int {
	first := len(text)
	// The last line holds the footer's margin, and the one before it a row of any length.
	for end, n := strings.LastIndexByte(text, '\n'), 0; end > 0; n++ {
		lineStart := strings.LastIndexByte(text[:end], '\n') + 1
		if start, _, ok := nextRow(text[:end], lineStart); ok {
			first = start
		} else if n > 0 {
			break
		}
		end = lineStart - 1
	}
	return first
}

// privateKeyBlocks returns the keys in a text of many lines. Output that is
// shown in part may have lost a key's header or its footer.
func privateKeyBlocks(text string) []Finding {
	var found []Finding
	for from := 0; ; {
		marker, ok := nextMarker(text, from)
		if !ok {
			return found
		}
		end, ok := keyMarkerEnd(text, marker)
		switch {
		case !ok:
			end = marker + len(dashes)
		case strings.HasPrefix(text[marker:], keyHeaderStart):
			if last := keyEnd(text, end); last > end {
				end = last
				found = append(found, Finding{kindPrivateKey, marker, end})
			}
		default:
			if first := from + rowsBefore(text[from:marker]); first < marker {
				found = append(found, Finding{kindPrivateKey, first, end})
			}
		}
		from = end
	}
}
