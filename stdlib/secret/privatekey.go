package secret

import "strings"

const (
	keyHeaderStart = "-----BEGIN "
	keyFooterStart = "-----END "
	// minKeyRow is the shortest run of base64 that is taken for a row of a key.
	minKeyRow = 32
)

// keyMarkerEnd returns the end of the BEGIN or END marker whose label starts at
// text[label:], if that label names a PEM, OpenSSH or PGP private key.
func keyMarkerEnd(text string, label int) (int, bool) {
	end := skip(text, label, func(c byte) bool { return isUpper(c) || isDigit(c) || c == ' ' })
	return end + len("-----"), strings.Contains(text[label:end], "PRIVATE KEY") && strings.HasPrefix(text[end:], "-----")
}

// readPrivateKey looks at the header at line[at:]. It is a key if the body
// follows on this line, or if it opens a block that goes on below.
func readPrivateKey(line string, at int) (Finding, int) {
	body, ok := keyMarkerEnd(line, at+len(keyHeaderStart))
	if !ok {
		return Finding{}, at
	}
	first := skipRowBreak(line, body)
	row := line[first:skip(line, first, isBase64)]
	if len(row) >= minKeyRow && !isPlaceholder(row) || hasAnyPrefix(line[first:], "Proc-Type:", "Version:") {
		end := keyEnd(line, body)
		return Finding{kindPrivateKey, at, end}, end
	}
	if first == len(line) && opensBlock(line[:at]) && strings.TrimSpace(line[body:]) == "" {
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
	next := strings.Index(text[body:], "-----")
	if next >= 0 {
		footer := skip(text, body+next, func(c byte) bool { return c == '-' }) - len("-----")
		if strings.HasPrefix(text[footer:], keyFooterStart) {
			if end, ok := keyMarkerEnd(text, footer+len(keyFooterStart)); ok {
				return end
			}
		}
	}
	end := body
	for {
		start := skipRowBreak(text, end)
		if hasAnyPrefix(text[start:], "Proc-Type:", "DEK-Info:", "Version:", "Comment:") {
			end = skip(text, start, func(c byte) bool { return c != '\n' && c != '\\' })
		} else if rowEnd := skip(text, start, isBase64); rowEnd-start >= minKeyRow {
			end = rowEnd
		} else {
			return end
		}
	}
}

// privateKeyBlocks returns the keys in a text of many lines, each from its header to its end.
func privateKeyBlocks(text string) []Finding {
	var found []Finding
	for from := 0; ; {
		next := strings.Index(text[from:], keyHeaderStart)
		if next < 0 {
			return found
		}
		start := from + next
		from = start + len(keyHeaderStart)
		if body, ok := keyMarkerEnd(text, from); ok {
			if from = keyEnd(text, body); from > body {
				found = append(found, Finding{kindPrivateKey, start, from})
			}
		}
	}
}
