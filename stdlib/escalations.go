package stdlib

import (
	"errors"
	"fmt"
	"slices"
	"time"

	lua "github.com/yuin/gopher-lua"

	"planhooks/stdlib/checkout"
	"planhooks/stdlib/escalation"
	"planhooks/stdlib/files"
	"planhooks/stdlib/risk"
	"planhooks/stdlib/spec"
)

func describeEscalation(entry escalation.Entry) Record {
	return Record{
		{"id", entry.ID},
		{"path", entry.Path},
		{"spec", spec.SlugOf(entry.Path)},
		{"line", entry.Line},
		{"question", entry.Question},
		{"choices", entry.Choices()},
		{"files", entry.Files},
		{"decision", string(entry.Decision)},
		{"answer", entry.Answer},
		{"note", entry.Note},
		{"unreadable", entry.Unreadable},
		{"lost", entry.Lost},
		{"can_withdraw", Lazy(func(c *Call) any {
			_, known := c.Ledger(c.Context(), c.Branch()).Start(&entry)
			return known
		})},
		{"taken_back", Lazy(func(c *Call) any { return c.isTakenBack(&entry) })},
		{"original", Function{"escalation.original", func(c *Call) any { return c.original(&entry, c.path(1)) }}},
		{"withdraw", Function{"escalation.withdraw", func(c *Call) any { return c.withdraw(&entry) }}},
	}
}

func describeIfAny(entry *escalation.Entry) any {
	if entry == nil {
		return nil
	}
	return describeEscalation(*entry)
}

// listPending gives the entries that do wait, whatever else is wrong with a file. It starts git only if some spec has one.
func listPending(c *Call) any {
	waiting, err := c.specFinder().WithPending()
	if c.Check(err); len(waiting) == 0 {
		return []Record{}
	}
	blocking, err := c.specFinder().Blocking()
	c.Check(err)
	pending, fault := blocking.Pending()
	if fault != nil {
		return results{mapped(pending, describeEscalation), fault.Error()}
	}
	return mapped(pending, describeEscalation)
}

// listDecided needs no git, since only the specs that might be current have been watched.
func listDecided(c *Call) any {
	ledger := c.Ledger(c.Context(), c.Branch())
	specs, _ := ledger.Plans.WithEscalations() // plans.pending names a fault
	var decided []Record
	for _, s := range specs {
		entries, _ := s.Escalations()
		for _, entry := range entries {
			if entry.Decision != escalation.Withdrawn && time.Since(ledger.DecidedAt(&entry)) < 24*time.Hour {
				decided = append(decided, describeEscalation(entry))
			}
		}
	}
	return decided
}

func findEscalation(c *Call) any {
	inForce, err := c.specFinder().InForce()
	c.Check(err)
	entry, err := inForce.EscalationFor(c.hit(c.ls.Get(1)))
	c.Check(err)
	return describeIfAny(entry)
}

func (c *Call) hit(value lua.LValue) escalation.Hit {
	if value.Type() != lua.LTTable {
		c.refuse(1, "made of what gates.scan gives")
	}
	field := func(name string) string { return lua.LVAsString(c.ls.GetField(value, name)) }
	return escalation.Hit{
		Gate: field("gate"), Path: field("path"), Name: field("name"),
		Line: int(lua.LVAsNumber(c.ls.GetField(value, "line"))), Evidence: field("evidence"),
	}
}

func escalate(c *Call, s *spec.Spec) any {
	hits, ok := c.ls.Get(1).(*lua.LTable)
	if !ok {
		c.refuse(1, "a list of hits")
	}
	request := escalation.Request{At: time.Now(), Branch: c.Branch()}
	for i := range hits.Len() {
		request.Add(c.hit(hits.RawGetInt(i + 1)))
	}
	name := s.EscalationsPath()
	if !c.permit(WriteFiles, name) {
		return nil
	}
	var entry *escalation.Entry
	c.Check(c.EditEscalations(c.Context(), s, func(old []byte) ([]byte, error) {
		updated, id, err := escalation.Open(old, s.Slug, request)
		entries, _ := escalation.Parse(name, updated)
		entry = escalation.Find(entries, id)
		return updated, err
	}))
	return describeIfAny(entry)
}

// decideFromPrompt takes no argument, so that no rule can make up a decision.
func decideFromPrompt(c *Call) any {
	typed, ok := escalation.ParseTyped(c.Engine.PersonsPrompt())
	if !ok {
		return nil
	}
	where, s, err := c.FindEntry(c.Context(), typed.Spec, typed.ID)
	if errors.Is(err, checkout.ErrNoEntry) {
		return nil // the id may mean something else to the person
	}
	var entry *escalation.Entry
	if err == nil && c.permit(RecordDecision, s.EscalationsPath()) {
		entry, err = where.Decide(c.Context(), s, typed.ID, typed.Choice, typed.Note)
	}
	if err != nil {
		return results{nil, err.Error()}
	} else if entry != nil {
		entry.Path = c.PathIn(where, entry.Path)
	}
	return describeIfAny(entry)
}

func (c *Call) original(entry *escalation.Entry, path string) any {
	start, known := c.Ledger(c.Context(), c.Branch()).Start(entry)
	if !known || start == "" {
		start = "HEAD"
	}
	texts, err := c.repo().Holding(path).FileAt(c.Context(), path, start)
	c.Check(err)
	return files.Text([]byte(texts[0]))
}

// isTakenBack compares with the commit that the change was made on, so that committing it is not taken for removing it.
func (c *Call) isTakenBack(entry *escalation.Entry) bool {
	start, known := c.Ledger(c.Context(), c.Branch()).Start(entry)
	if !known || entry.Decision != escalation.Pending {
		return false
	}
	hits, err := c.Engine.Hits(c.Context(), c.repo().Holding(entry.Files...).Since(start, entry.Files))
	c.Check(err)
	return !slices.ContainsFunc(hits, func(hit risk.Hit) bool {
		return hit.Mode != risk.Warn && entry.NamesGate(hit.Gate)
	})
}

func (c *Call) withdraw(entry *escalation.Entry) any {
	if !c.isTakenBack(entry) {
		c.Check(fmt.Errorf("the change that opened %s has not been taken back", entry.ID))
	}
	if !c.permit(RecordDecision, entry.Path) {
		return nil
	}
	if entry.Lost { // its file went with the change
		c.Check(c.Ledger(c.Context(), c.Checkout.Branch()).Forget(entry))
		c.Invalidate()
		return nil
	}
	s, err := c.SpecWithEntry(c.Context(), spec.SlugOf(entry.Path), entry.ID)
	c.Check(err)
	_, err = c.Decide(c.Context(), s, entry.ID, string(escalation.Withdrawn), "the change was taken back")
	c.Check(err)
	return nil
}
