package store

import (
	"cmp"
	"encoding/json"
	"strconv"
	"time"

	"github.com/tidwall/gjson"
)

// remindAgainAfter is how long a model is trusted to remember a reminder.
const remindAgainAfter = 30 * time.Minute

// Session is what planhooks remembers of one agent in one session.
type Session struct {
	*Values
	agent string
	now   func() time.Time
}

// OpenSession reads nothing until it is asked.
func OpenSession(id, agent string, dryRun bool) *Session {
	return &Session{Values: OpenValues(id, dryRun), agent: agent, now: time.Now}
}

// Begin notes the time of the session's first event. Later events, a resume and a compaction leave it.
func (s *Session) Begin(at time.Time) {
	if _, began := s.Began(); !began {
		_ = s.Update("began", func(first string) string { return cmp.Or(first, strconv.FormatInt(at.UnixNano(), 10)) })
	}
}

// Began gives the time of the session's first event, whichever agent had it. It reports
// false during that event, and outside a session: then nothing is the session's own work.
func (s *Session) Began() (time.Time, bool) {
	first := s.Get("began")
	return time.Unix(0, gjson.Parse(first).Int()), first != ""
}

// Heard reports whether the agent has had this reminder lately.
func (s *Session) Heard(reminder string) bool { return s.fresh(s.Get(s.reminderKey(reminder))) }

// MarkHeard reports whether a reminder is due, and notes it as heard. Of parallel
// hooks, only one gets true.
func (s *Session) MarkHeard(reminder string) bool {
	due := !s.Heard(reminder)
	if due {
		_ = s.Update(s.reminderKey(reminder), func(heardAt string) string {
			if due = !s.fresh(heardAt); due {
				return strconv.FormatInt(s.now().Unix(), 10)
			}
			return heardAt
		})
	}
	return due
}

// Unmark makes a reminder due again.
func (s *Session) Unmark(reminder string) { s.Remember(s.reminderKey(reminder), "") }

// UnmarkAll makes every reminder due again.
func (s *Session) UnmarkAll() {
	_ = s.Update("epoch", func(epoch string) string { return strconv.FormatInt(gjson.Parse(epoch).Int()+1, 10) })
}

// Remember keeps a text for a later event, or with "" drops it.
func (s *Session) Remember(key, text string) {
	var value []byte
	if text != "" {
		value = gjson.AppendJSONString(nil, text)
	}
	if s.Get(key) != string(value) { // which spares the lock
		_ = s.Update(key, func(string) string { return string(value) })
	}
}

// Ensure keeps a text unless the key has one, and gives the one that it has then. Parallel hooks get the same.
func (s *Session) Ensure(key, text string) string {
	value := gjson.AppendJSONString(nil, text)
	_ = s.Update(key, func(first string) string { return cmp.Or(first, string(value)) })
	return s.Recall(key)
}

// Recall gives the text that is remembered under a key, or "".
func (s *Session) Recall(key string) string { return gjson.Parse(s.Get(key)).String() }

// Defer keeps messages for a later event at which the host can deliver them.
func (s *Session) Defer(messages []string) {
	_ = s.Update("held "+s.agent, func(held string) string {
		list, _ := json.Marshal(append(decodeList(held), messages...))
		return string(list)
	})
}

// TakeDeferred gives the deferred messages, once.
func (s *Session) TakeDeferred() (messages []string) {
	if key := "held " + s.agent; s.Get(key) != "" {
		_ = s.Update(key, func(held string) string { messages = decodeList(held); return "" })
	}
	return messages
}

func (s *Session) reminderKey(reminder string) string {
	return "heard " + s.Get("epoch") + " " + s.agent + " " + reminder
}

func (s *Session) fresh(heardAt string) bool {
	return s.now().Sub(time.Unix(gjson.Parse(heardAt).Int(), 0)).Abs() < remindAgainAfter
}

func decodeList(text string) (list []string) {
	for _, item := range gjson.Parse(text).Array() {
		list = append(list, item.String())
	}
	return list
}
