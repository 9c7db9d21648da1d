package plan

import (
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/checks"
	"planhooks/stdlib/lists"
)

// sectionChecks reads the commands under each heading or label such as Verification, outside the tasks.
func (r *reader) sectionChecks() []string {
	r.plan.probes = func() []string { return r.sectionCommands(inField) }
	return r.sectionCommands(inSection)
}

// Scripts lists those under such a heading that are no well-known check. One counts
// as a check when the agent runs it, but is never run or asked for, since it may do anything.
func (p *Plan) Scripts() []string {
	return slices.DeleteFunc(p.probes(), func(command string) bool {
		return !slices.ContainsFunc(checks.Lines(command), func(line checks.Line) bool { return line.Kind == checks.Script })
	})
}

func (r *reader) sectionCommands(level leniency) (found []string) {
	planTitle := r.Title()
	for i := 0; i < len(r.Lines); i++ {
		if title, isTitle := r.titleAt(i); isTitle && (isVerification(title) || anyof.Word(strings.ToLower(title), "test tests")) && !r.claimed[i] && title != planTitle {
			end := r.endOfTitled(i)
			found = append(found, checksIn(r.Lines[i:end], level)...)
			i = end - 1
		}
	}
	return lists.Unique(found)
}

func isVerification(title string) bool {
	const maxWords = 5 // a longer title is a step, such as "Add validation to the form's fields"
	if title = strings.ToLower(title); anyof.Prefix(title, "how to verify", "how to test") {
		return true
	} else if strings.Count(title, " ") >= maxWords || hasWord(title, "add fix implement update") {
		return false
	}
	return hasWord(title, "verification verify verifying validation testing checks") || anyof.Part(title, "test plan", "to test", "run tests") ||
		anyof.Part(title, "verifica", "vérifi", "verifiz", "検証", "確認", "验证", "驗證", "검증", "провер")
}
