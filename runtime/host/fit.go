package host

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"planhooks/runtime/event"
)

const cutMark = "… (cut)"

// measure gives a character's length in the units of a host's limits.
type measure func(rune) int

func (can Abilities) measure() measure {
	if can.LimitsAreBytes {
		return utf8.RuneLen
	}
	return utf16.RuneLen
}

// fit joins messages within a limit. The longest are cut first, so that one long message cannot displace the others.
func (m measure) fit(messages []string, limit int) string {
	if joined := strings.Join(messages, event.Separator); len(joined) <= limit || m.units(joined) <= limit {
		return joined
	}
	messages = slices.Clone(messages)
	if room := limit/event.LeastRoom - 1; len(messages) > room {
		messages = firstOfEachRule(messages, room)
	}
	bySize := make([]int, len(messages))
	for i := range bySize {
		bySize[i] = i
	}
	slices.SortStableFunc(bySize, func(a, b int) int { return cmp.Compare(len(messages[a]), len(messages[b])) })
	room := limit - len(event.Separator)*(len(messages)-1)
	for done, i := range bySize {
		if share := room / (len(messages) - done); m.units(messages[i]) > share {
			messages[i] = m.cut(messages[i], share-m.units(cutMark)) + cutMark
		}
		room -= m.units(messages[i])
	}
	return strings.Join(messages, event.Separator)
}

// firstOfEachRule keeps count messages in their order, taking from the rules in
// turn, and says how many it left out.
func firstOfEachRule(messages []string, count int) []string {
	type ranked struct{ index, turn int }
	order, turns := make([]ranked, len(messages)), map[string]int{}
	for i, message := range messages {
		rule, _, _ := strings.Cut(message, "]")
		order[i] = ranked{i, turns[rule]}
		turns[rule]++
	}
	slices.SortStableFunc(order, func(a, b ranked) int { return cmp.Compare(a.turn, b.turn) })
	order = order[:count]
	slices.SortFunc(order, func(a, b ranked) int { return cmp.Compare(a.index, b.index) })
	var kept []string
	for _, r := range order {
		kept = append(kept, messages[r.index])
	}
	return append(kept, fmt.Sprintf("(%d more messages did not fit.)", len(messages)-count))
}

func (m measure) units(text string) (count int) {
	for _, c := range text {
		count += m(c)
	}
	return count
}

func (m measure) cut(text string, room int) string {
	for i, c := range text {
		if room -= m(c); room < 0 {
			return text[:i]
		}
	}
	return text
}
