// Package ciformat writes findings for CI: as GitHub's annotations and as SARIF. It also keeps
// any other text in a job's log from being taken for a command to the runner.
package ciformat

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"planhooks/runtime/event"
	"planhooks/stdlib/files"
)

// maxLetters is where GitHub's runner cuts a message. Each place repeats it, so it bounds the output too.
const maxLetters = 4096

// Annotation is a finding at one of its places.
type Annotation struct {
	Rule string
	Kind event.Kind
	// Place has no path if the finding is about no file of the repo.
	Place files.Place
	Text  string
}

// Annotate gives an annotation for each place of a finding, or one without a place. Its commit may be "".
func Annotate(finding event.Finding, commit string) (annotations []Annotation) {
	places := slices.DeleteFunc(slices.Clone(finding.Places), func(place files.Place) bool {
		return place.Path == "." || !filepath.IsLocal(place.Path)
	})
	if len(places) == 0 {
		places = []files.Place{{}}
	}
	for _, place := range places {
		heading := ""
		if commit != "" {
			heading = fmt.Sprintf("In commit %.7s: ", commit)
		}
		if what := cmp.Or(place.Detail, place.Label); what != "" && len(places) > 1 {
			heading += what + "\n"
		}
		text := fmt.Sprintf("%s%.*s", heading, maxLetters, finding.Text)
		annotations = append(annotations, Annotation{finding.Rule, finding.Kind, place, text})
	}
	return annotations
}

// level is an error if the finding fails the gate. The formats differ in their word for the lowest.
func (a Annotation) level(lowest string) string {
	switch {
	case a.Kind.Traits().Stops:
		return "error"
	case a.Kind == event.Context:
		return "warning"
	}
	return lowest
}
