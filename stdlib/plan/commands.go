package plan

import (
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/checks"
	"planhooks/stdlib/lists"
	"planhooks/stdlib/markdown"
)

// A leniency says which of the commands in a text count as checks.
type leniency int

const (
	inTask    leniency = iota // well-known checks that the text says to run
	inSection                 // all well-known checks: the text stands under a heading such as Verification
	inField                   // also probes such as grep: the text is a field that exists to hold the check
)

// maxExpectationBytes is how much of the text after a command is taken to speak of its outcome.
const maxExpectationBytes = 120

// checksOfField reads a field such as Verify. A command that is its whole value counts, whatever the program.
func checksOfField(value string) []string {
	if found := checksIn(markdown.Scan("", []byte(value), markdown.Options{}).Lines, inField); len(found) > 0 {
		return found
	}
	command, rest, isSpan := markdown.CutSpan(value)
	if !isSpan {
		command, rest = value, ""
	}
	lines := checks.Lines(command)
	if len(lines) != 1 || lines[0].Kind == checks.Server || strings.Trim(rest, "."+markdown.Spaces) != "" || hasBlank(command) {
		return nil
	}
	looksTyped := isSpan || anyof.Part(command, " -", "/") && !anyof.Part(command, "`", "\n") && !isSentence(lines[0]) && command[0] >= 'a'
	if !looksTyped || !strings.Contains(command, " ") {
		return nil
	}
	return []string{command}
}

// checksIn picks the commands to check with out of code spans, shell fences and lines that are nothing but a command.
func checksIn(lines []markdown.Line, level leniency) (found []string) {
	for i := 0; i < len(lines); i++ {
		switch l := lines[i]; {
		case l.Kind == markdown.Fenced && markdown.OpensFence(l.Text):
			script, end := fencedScript(lines, i)
			found = append(found, pick(script, level, expectationAt(lines, end+1), false)...)
			i = end
		case l.Kind == markdown.Visible && l.Text != "":
			found = append(found, checksOnLine(l.Text, level, expectationAt(lines, i+1))...)
		}
	}
	return lists.Unique(found)
}

func checksOnLine(text string, level leniency, expected string) (found []string) {
	if _, rest, isBox := markdown.CutCheckbox(text); isBox {
		_, text = cutLabel(rest)
	}
	text, _ = markdown.CutBullet(text)
	if key, value, _ := markdown.CutField(text); anyof.Word(key, "run verify check") && strings.HasPrefix(value, "`") {
		level = inField
	}
	parts := strings.Split(text, "`")
	if len(parts) == 1 {
		if rest, ok := markdown.CutWord(text, "run"); ok {
			text = strings.TrimLeft(rest, ":"+markdown.Spaces)
		} else if level == inTask {
			return nil
		}
		if text = strings.TrimPrefix(text, "$ "); !checks.MayStart(text) {
			return nil
		}
		return pick(text, level, expected, true)
	}
	for i := 1; i < len(parts)-1; i += 2 {
		before, after := parts[i-1], parts[i+1]
		// In "Run `a` and `b`", the first span's verb holds for the second.
		if checks.MayStart(parts[i]) && (level > inTask || len(found) > 0 || saysToRun(before, after)) && !saysNotToRun(before) {
			found = append(found, pick(parts[i], level, after[:min(len(after), maxExpectationBytes)]+" "+expected, false)...)
		}
	}
	return found
}

// pick keeps those statements of a script that check something and should succeed.
func pick(script string, level leniency, expected string, mayBeProse bool) (found []string) {
	for _, line := range checks.Lines(script) {
		wanted := line.Kind == checks.Check || (line.Kind == checks.Probe || line.Kind == checks.Script) && level == inField
		if wanted && !hasBlank(line.Text) && !expectsFailure(line, expected) && (!mayBeProse || !isSentence(line)) {
			found = append(found, line.Text)
		}
	}
	return found
}

// fencedScript returns the commands in the fence that opens at lines[start], and the index of its last line.
func fencedScript(lines []markdown.Line, start int) (script string, end int) {
	marker, language := markdown.CutFence(lines[start].Text)
	var all, prompted []string
	for end = start + 1; end < len(lines) && (!strings.HasPrefix(lines[end].Text, marker) || strings.Trim(lines[end].Text, marker) != ""); end++ {
		all = append(all, lines[end].Text)
		if command, ok := strings.CutPrefix(lines[end].Text, "$ "); ok {
			prompted = append(prompted, command)
		}
	}
	if prompted != nil { // the other lines are output
		all = prompted
	}
	if language != "" && !anyof.Word(strings.ToLower(language), "bash console powershell sh shell zsh") {
		return "", end
	}
	return strings.Join(all, "\n"), end
}

// expectationAt returns what an "Expected:" line says, if one comes next. In a translated plan only its FAIL is known.
func expectationAt(lines []markdown.Line, at int) string {
	if at < len(lines) && lines[at].Text == "" {
		at++
	}
	if at >= len(lines) {
		return ""
	}
	label, value, _ := cutAnyField(lines[at].Text)
	if markdown.HasPrefixFold(label, "expect") || anyof.Prefix(markdown.TrimMarks(value), "FAIL", "FALHA", "FALLA", "失败", "失敗") {
		return value[:min(len(value), maxExpectationBytes)]
	}
	return ""
}

// expectsFailure reports whether the text after a command says that it should fail, as a test does before its code is written.
func expectsFailure(line checks.Line, expected string) bool {
	words := strings.FieldsFunc(strings.ToLower(expected), func(r rune) bool { return !markdown.IsWordRune(r) })
	if slices.Contains(words, "passes") && slices.Contains(words, "after") { // "fails before and passes after"
		return false
	}
	searches := line.Kind == checks.Probe && (slices.Contains(line.Words, "grep") || slices.Contains(line.Words, "rg"))
	for i, word := range words {
		switch {
		case anyof.Word(word, "no 0 zero nothing none empty without"):
			return searches && !strings.HasPrefix(line.Text, "!") // a search that finds nothing exits with 1
		case anyof.Word(word, "pass passes passed succeeds green clean fix if any"):
			return false
		case anyof.Word(word, "fail fails failure failing red falha falla"), anyof.Prefix(word, "失败", "失敗"),
			word == "error" && i < 3, word == "non" && slices.Contains(words[i:min(i+2, len(words))], "zero"):
			return true
		}
	}
	return false
}

// saysToRun tells "Run `make test`" and "`make test` passes" from "Add a `make test` target".
func saysToRun(before, after string) bool {
	const near = 48
	before, after = strings.ToLower(before[max(0, len(before)-near):]), strings.ToLower(after[:min(len(after), near)])
	return markdown.TrimMarks(before+after) == "" ||
		hasWord(before, "run running rerun execute verify verified verification confirm ensure validate pass passes executar ejecutar rodar") ||
		hasWord(after, "pass passes passing succeeds green clean expected") ||
		anyof.Part(before+after, "実行", "確認", "パス", "运行", "执行", "通过", "실행")
}

func saysNotToRun(before string) bool {
	return anyof.Suffix(strings.ToLower(strings.TrimSpace(before)), "not run", "n't run", "never run", "skip", "instead of", "not")
}

// isSentence tells "make sure the build works" from a command.
func isSentence(line checks.Line) bool {
	const common = "a all and are fails for if in is must of on passes returns should shows succeeds sure that the to with works — –"
	last := line.Text[max(0, len(line.Text)-2):]
	return slices.ContainsFunc(line.Words, func(word string) bool { return anyof.Word(word, common) }) ||
		len(last) == 2 && last[1] == '.' && markdown.IsLetter(last[0])
}

// hasBlank reports whether a command holds something like <name>, which its reader is to fill in.
func hasBlank(command string) bool {
	_, after, _ := strings.Cut(command, "<")
	name, _, closed := strings.Cut(after, ">")
	return closed && name != "" && markdown.IsLetter(name[0]) && !strings.HasSuffix(name, " ") && !anyof.Part(command, `"<`, `'<`) ||
		anyof.Part(command, " ...", "…")
}
