package plan

import (
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/internal/pathlist"
	"planhooks/stdlib/markdown"
)

// Lane says how much process a change needs. The empty Lane means that none is declared.
type Lane string

// The lanes, from least to most process.
const (
	Tiny     Lane = "tiny"
	Normal   Lane = "normal"
	HighRisk Lane = "high-risk"
)

// Summary is what a SUMMARY.md declares.
type Summary struct {
	Path       string
	Lane       Lane
	Confidence string   // "high", "medium", "low" or ""
	Reason     string   // why the lane was chosen
	Flags      []string // nil when the line is missing, empty for "none"
	VerifyRows int      // rows of the Verify table that are not placeholders
}

// SummaryFile is the name of the file that declares a spec's lane.
const SummaryFile = "SUMMARY.md"

// ParseSummary reads a SUMMARY.md. Of each header line the first counts, since prose further down may quote one.
func ParseSummary(name string, data []byte) (*Summary, error) {
	d := markdown.Scan(name, data, markdown.Options{})
	s := &Summary{Path: name}
	var seen []string
	for _, l := range d.Lines {
		key, value, _ := markdown.CutField(strings.TrimLeft(l.Text, "#> "))
		if l.Kind != markdown.Visible || !anyof.Word(key, "lane confidence reason flags") || slices.Contains(seen, key) {
			continue
		}
		seen = append(seen, key)
		switch key {
		case "lane":
			lane, known := markdown.OneOf(value, string(Tiny), string(Normal), string(HighRisk))
			if !known {
				d.Fail(l.Number, "unknown lane %q; use one of tiny, normal and high-risk", value)
			}
			s.Lane = Lane(lane)
		case "confidence":
			s.Confidence, _ = markdown.OneOf(value, "high", "medium", "low")
		case "reason":
			s.Reason = markdown.UnlessPlaceholder(value)
		case "flags":
			s.Flags = readFlags(value)
		}
	}
	if !slices.Contains(seen, "lane") {
		d.FailIfHidden("the lane", func(text string) bool {
			key, _, _ := markdown.CutField(text)
			return key == "lane"
		})
	}
	from, to := d.Section("verify", "verification")
	s.VerifyRows = countRows(d.Lines[from:to])
	return s, d.Err
}

func readFlags(value string) []string {
	if value == "" || strings.HasPrefix(markdown.TrimMarks(value), "<") {
		return nil
	}
	flags := []string{}
	for _, item := range pathlist.Split(value) {
		item, noted := pathlist.CutNote(item)
		if pathlist.SaysNone(item) {
			break
		}
		if flag := strings.Join(strings.Fields(strings.ToLower(strings.Trim(markdown.TrimMarks(item), "[]."))), "-"); flag != "" {
			flags = append(flags, flag)
		}
		if noted {
			break
		}
	}
	return flags
}

// countRows counts the filled data rows of the first table.
func countRows(section []markdown.Line) int {
	count, inBody := 0, false
	for _, l := range section {
		isRow := l.Kind == markdown.Visible && strings.Contains(l.Text, "|")
		switch {
		case inBody && !isRow && l.Kind != markdown.Commented:
			return count
		case !isRow:
		case !inBody:
			inBody = strings.Trim(l.Text, "|-:"+markdown.Spaces) == ""
		default:
			check, rest, _ := strings.Cut(strings.TrimPrefix(l.Text, "|"), "|")
			command, _, _ := strings.Cut(rest, "|")
			if !markdown.IsPlaceholder(command) && strings.Trim(markdown.UnlessPlaceholder(check)+command, markdown.Dashes+markdown.Spaces) != "" {
				count++
			}
		}
	}
	return count
}
