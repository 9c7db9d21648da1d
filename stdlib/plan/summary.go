package plan

import (
	"slices"
	"strings"

	"planhooks/stdlib/anyof"
)

// ParseSummary reads a SUMMARY.md. Of each header line the first counts, since prose further down may quote one.
func ParseSummary(name string, data []byte) (*Summary, error) {
	d := newDocument(name, data)
	d.classify(false)
	s := &Summary{Path: name}
	var seen []string
	for _, l := range d.lines {
		key, value, _ := cutField(strings.TrimLeft(l.text, "#> "))
		if l.kind != visible || !anyof.Word(key, "lane confidence reason flags") || slices.Contains(seen, key) {
			continue
		}
		seen = append(seen, key)
		switch key {
		case "lane":
			lane, known := choose(value, string(Tiny), string(Normal), string(HighRisk))
			if !known {
				d.fail(l.number, "unknown lane %q; use one of tiny, normal and high-risk", value)
			}
			s.Lane = Lane(lane)
		case "confidence":
			s.Confidence, _ = choose(value, "high", "medium", "low")
		case "reason":
			s.Reason = filled(value)
		case "flags":
			s.Flags = readFlags(value)
		}
	}
	if !slices.Contains(seen, "lane") {
		d.failIfHidden("the lane", func(text string) bool {
			key, _, _ := cutField(text)
			return key == "lane"
		})
	}
	from, to := d.section("verify", "verification")
	s.VerifyRows = countRows(d.lines[from:to])
	return s, d.err
}

func readFlags(value string) []string {
	if value == "" || strings.HasPrefix(unadorned(value), "<") {
		return nil
	}
	flags := []string{}
	for _, item := range splitList(value) {
		item, noted := cutNote(item)
		if saysNone(item) {
			break
		}
		if flag := strings.Join(strings.Fields(strings.ToLower(strings.Trim(unadorned(item), "[]."))), "-"); flag != "" {
			flags = append(flags, flag)
		}
		if noted {
			break
		}
	}
	return flags
}

// countRows counts the filled data rows of the first table.
func countRows(section []line) int {
	count, inBody := 0, false
	for _, l := range section {
		isRow := l.kind == visible && strings.Contains(l.text, "|")
		switch {
		case inBody && !isRow && l.kind != commented:
			return count
		case !isRow:
		case !inBody:
			inBody = strings.Trim(l.text, "|-:"+spaces) == ""
		default:
			check, rest, _ := strings.Cut(strings.TrimPrefix(l.text, "|"), "|")
			command, _, _ := strings.Cut(rest, "|")
			if !isPlaceholder(command) && strings.Trim(filled(check)+command, dashes+spaces) != "" {
				count++
			}
		}
	}
	return count
}
