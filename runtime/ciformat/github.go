package ciformat

import (
	"strconv"
	"strings"
)

// ShownByGitHub is how many annotations of one level GitHub shows for a step.
const ShownByGitHub = 10

// GitHub gives the annotation as a workflow command, on one line.
func (a Annotation) GitHub() string {
	message := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := func(value string) string {
		return strings.NewReplacer(":", "%3A", ",", "%2C").Replace(message.Replace(value))
	}
	command := "::" + a.level("notice") + " title=" + property("planhooks "+a.Rule)
	if a.Place.Path != "" {
		command += ",file=" + property(a.Place.Path)
	}
	if a.Place.Line > 0 {
		command += ",line=" + strconv.Itoa(a.Place.Line)
	}
	return breakMarkers(command+"::"+message.Replace(a.Text), "# ")
}
