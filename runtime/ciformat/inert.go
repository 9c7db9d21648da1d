package ciformat

import "strings"

// Inert puts a space into what a runner would take for a command: "::NAME::" at the start of a line, or a marker anywhere.
// It does so on any machine, since a container in a job need not have the job's variables.
func Inert(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if rest, found := strings.CutPrefix(strings.TrimSpace(line), "::"); found && strings.Contains(rest, "::") {
			lines[i] = strings.Replace(line, "::", ": :", 1)
		}
	}
	return breakMarkers(strings.Join(lines, "\n"), "# ")
}

// InertJSON does the same for JSON, whose value it leaves as it is. No line of that starts with a colon.
func InertJSON(text string) string { return breakMarkers(text, `\u0023`) }

// breakMarkers replaces the second # of the markers of GitHub, Azure Pipelines and TeamCity.
func breakMarkers(text, with string) string {
	for _, rest := range []string{"[", "vso[", "teamcity["} {
		text = strings.ReplaceAll(text, "##"+rest, "#"+with+rest)
	}
	return text
}
