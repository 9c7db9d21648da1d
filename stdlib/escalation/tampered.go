package escalation

import (
	"fmt"
	"slices"
)

// Tampered says why an agent may not turn an ESCALATIONS.md from before into after.
// It returns "" if the edit only adds pending entries or leaves the entries alone.
func Tampered(before, after string) string {
	if before == after {
		return ""
	}
	old, oldDoc := readEntries(File, []byte(before))
	if oldDoc.Err != nil {
		return fmt.Sprintf("the file has a fault that a person must mend first (%v)", oldDoc.Err)
	}
	updated, newDoc := readEntries(File, []byte(after))
	if newDoc.Err != nil {
		return fmt.Sprintf("it leaves the file unreadable (%v)", newDoc.Err)
	}
	added := make(map[string]*parsedEntry, len(updated))
	for _, e := range updated {
		added[e.ID] = e
	}
	previousLine := 0
	for _, was := range old {
		switch now := added[was.ID]; {
		case now == nil:
			return "it deletes or hides " + was.ID
		case was.Decision == Pending && now.Decision != Pending:
			return "it decides " + was.ID
		case !was.sameAs(now):
			return "it alters " + was.ID
		case now.Line < previousLine:
			return "it moves " + was.ID + ", and a later entry overrides an earlier one"
		default:
			previousLine = now.Line
			delete(added, was.ID)
		}
	}
	for _, e := range updated {
		if added[e.ID] != nil && e.Decision != Pending {
			return "it adds " + e.ID + " already decided"
		}
	}
	return ""
}

func (e *parsedEntry) sameAs(other *parsedEntry) bool {
	return e.heading == other.heading && slices.EqualFunc(e.fields, other.fields, func(a, b field) bool {
		return a.key == b.key && slices.Equal(a.values, b.values)
	})
}
