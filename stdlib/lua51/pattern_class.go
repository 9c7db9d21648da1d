package lua51

// cutClass takes from pattern the part that stands for one byte: x, ., %x or [set].
func (m *matcher) cutClass(pattern string) (class, rest string) {
	size := 1
	switch pattern[0] {
	case '%':
		if size = 2; len(pattern) < size {
			m.state.RaiseError("malformed pattern (ends with '%s')", "%")
		}
	case '[':
		if size = setSize(pattern); size < 0 {
			m.state.RaiseError("malformed pattern (missing ']')")
		}
	}
	m.spend(size)
	return pattern[:size], pattern[size:]
}

// setSize returns the length of the [set] that pattern starts with, or -1 if it never ends.
func setSize(pattern string) int {
	first := 1
	if len(pattern) > 1 && pattern[1] == '^' {
		first++
	}
	for i := first; i < len(pattern); i++ {
		if pattern[i] == '%' {
			i++
		} else if pattern[i] == ']' && i > first { // a leading ] is a member
			return i + 1
		}
	}
	return -1
}

// accepts reports whether the subject has a byte of class at pos.
func (m *matcher) accepts(class string, pos int) bool {
	if pos >= len(m.subject) {
		return false
	}
	m.spend(len(class))
	switch c := m.subject[pos]; class[0] {
	case '.':
		return true
	case '%':
		return inNamedClass(class[1], c)
	case '[':
		return inSet(class, c)
	default:
		return class[0] == c
	}
}

// inSet reports whether c belongs to set, which has its brackets.
func inSet(set string, c byte) bool {
	members, negated := set[1:len(set)-1], set[1] == '^'
	if negated {
		members = members[1:]
	}
	for found := false; members != ""; {
		switch {
		case members[0] == '%' && len(members) > 1:
			found, members = inNamedClass(members[1], c), members[2:]
		case len(members) > 2 && members[1] == '-':
			found, members = members[0] <= c && c <= members[2], members[3:]
		default:
			found, members = members[0] == c, members[1:]
		}
		if found {
			return !negated
		}
	}
	return negated
}

// inNamedClass reports whether c matches %name. A capital negates; any other byte stands for itself.
func inNamedClass(name, c byte) bool {
	var found bool
	switch name | lowerCaseBit {
	case 'a':
		found = isLetter(c)
	case 'c':
		found = c < ' ' || c == 0x7f
	case 'd':
		found = isDigit(c)
	case 'l':
		found = isLetter(c) && c&lowerCaseBit != 0
	case 'p':
		found = c > ' ' && c < 0x7f && !isLetter(c) && !isDigit(c)
	case 's':
		found = c == ' ' || '\t' <= c && c <= '\r'
	case 'u':
		found = isLetter(c) && c&lowerCaseBit == 0
	case 'w':
		found = isLetter(c) || isDigit(c)
	case 'x':
		found = isDigit(c) || isLetter(c) && c|lowerCaseBit <= 'f'
	case 'z':
		found = c == 0
	default:
		return name == c
	}
	return found == (name&lowerCaseBit != 0)
}

const lowerCaseBit = 'a' - 'A'

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|lowerCaseBit && c|lowerCaseBit <= 'z' }
