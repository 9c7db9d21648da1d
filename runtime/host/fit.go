package host

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"

	"planhooks/runtime/event"
)

const cutMark = "… (cut)"

// fit joins messages within a limit of UTF-16 units. The longest are cut first,
// so that a talkative rule cannot crowd out the others.
func fit(messages []string, limit int) string {
	if joined := strings.Join(messages, event.Separator); len(joined) <= limit || units(joined) <= limit {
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
		if share := room / (len(messages) - done); units(messages[i]) > share {
			messages[i] = cut(messages[i], share-units(cutMark)) + cutMark
		}
		room -= units(messages[i])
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

func units(text string) (count int) {
	for _, c := range text {
		count += utf16.RuneLen(c)
	}
	return count
}

func cut(text string, room int) string {
	for i, c := range text {
		if room -= utf16.RuneLen(c); room < 0 {
			return text[:i]
		}
	}
	return text
}
