package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"planhooks/runtime/cmdline"
	"planhooks/runtime/event"
	"planhooks/runtime/journal"
	"planhooks/runtime/workspace"
	"planhooks/stdlib/files"
)

func logCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:  "log",
		Usage: "show what the rules said lately, and how often",
		Description: "A rule that stays silent leaves no entry; `planhooks explain` shows why it does.\n\n" +
			examples("planhooks log", "planhooks log --rule branch-guard --since 2h", "planhooks log --all --json"),
		Flags: []cmdline.Flag{
			{Name: "rule", Value: "NAME", Usage: "only the rule NAME", Choices: ruleNames},
			{Name: "session", Value: "ID", Usage: "only the session whose id starts with ID"},
			{Name: "since", Value: "SPAN", Usage: "only the last SPAN, such as 30m, 2h or 7d"},
			{Name: "all", Usage: "every repo, not just this one"},
			{Name: "n", Value: "COUNT", Usage: "show the last COUNT entries; with --json, all by default", Default: "20"},
			{Name: "json", Usage: "print a line of JSON for each entry"},
		},
		Action: runLog,
	}
}

func runLog(_ context.Context, command *cmdline.Command) error {
	last, err := command.Number("n", 1e9)
	if err != nil {
		return err
	}
	entries, err := chosenEntries(command)
	if err != nil {
		return err
	}
	shown := entries
	if n := int(last); n < len(entries) && (command.IsSet("n") || !command.Bool("json")) {
		shown = entries[len(entries)-n:]
	}
	if command.Bool("json") {
		for _, entry := range shown {
			if err := sayJSON(entry); err != nil {
				return err
			}
		}
		return nil
	}
	if len(entries) == 0 {
		say("No verdicts in the log. If you expected some, `planhooks doctor` checks that the hooks run.")
		return nil
	}
	const shortID = 8
	repo, width := "", len(event.Context)
	for _, entry := range shown {
		width = max(width, len(entry.Verdict))
	}
	for _, entry := range shown {
		if command.Bool("all") && entry.Repo != repo {
			repo = entry.Repo
			say("%s", bold.paint(repo))
		}
		when := fmt.Sprintf("%s  %-*.*s", entry.Time.Local().Format(time.DateTime), shortID, shortID, cmp.Or(entry.Session, entry.Host))
		verdict := colourOf(event.Kind(entry.Verdict)).paint(fmt.Sprintf("%-*s", width, entry.Verdict))
		say("%s  %s [%s] %s", faint.paint(when), verdict, entry.Rule, entry.Message)
		if action := entry.Action(); action != "" {
			say("%*s%s", len(when)+2, painted(""), faint.paint(action))
		}
	}
	showCounts(entries)
	return nil
}

func chosenEntries(command *cmdline.Command) ([]journal.Entry, error) {
	w, err := here()
	if err != nil {
		return nil, err
	}
	var since time.Time
	if command.IsSet("since") {
		span, err := parseSpan(command.String("since"))
		if err != nil {
			return nil, command.Misuse(err.Error())
		}
		since = time.Now().Add(-span)
	}
	all, rule, session := command.Bool("all"), command.String("rule"), command.String("session")
	entries, err := journal.Read()
	// A rule that has left the manifest may still be in the log.
	isNamed := func(entry journal.Entry) bool { return strings.EqualFold(entry.Rule, rule) }
	if _, unknown := w.Config.Find(rule); rule != "" && unknown != nil && !slices.ContainsFunc(entries, isNamed) {
		return nil, cmp.Or(err, unknown)
	}
	isHere := isCheckoutOf(w)
	return slices.DeleteFunc(entries, func(entry journal.Entry) bool {
		inRepo, ofRule := all || isHere(entry.Repo), rule == "" || isNamed(entry)
		return !inRepo || !ofRule || !strings.HasPrefix(entry.Session, session) || entry.Time.Before(since)
	}), err
}

// isCheckoutOf gives a test for whether a logged root belongs to this repo: it is one of its worktrees,
// or a folder inside it that no longer exists, such as a worktree that an agent has removed.
func isCheckoutOf(w *workspace.Workspace) func(root string) bool {
	known := map[string]bool{w.Root: true}
	if w.Git != nil {
		for _, worktree := range w.Git.Worktrees() {
			known[worktree.Root] = true
		}
	}
	return func(root string) bool {
		if _, seen := known[root]; !seen {
			_, gone := os.Stat(root)
			known[root] = gone != nil && files.Contains(w.Root, root)
		}
		return known[root]
	}
}

// parseSpan adds days to Go's durations.
func parseSpan(text string) (time.Duration, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if days, ok := strings.CutSuffix(text, "d"); ok {
		if n, err := strconv.Atoi(days); err == nil {
			text = strconv.Itoa(24*n) + "h"
		}
	}
	span, err := time.ParseDuration(text)
	if err != nil || span <= 0 {
		return 0, errors.New("--since takes a span such as 30m, 2h or 7d")
	}
	return span, nil
}

// showCounts puts the rule that spoke most first.
func showCounts(entries []journal.Entry) {
	totals, verdicts, width := map[string]int{}, map[string]map[string]int{}, 0
	for _, entry := range entries {
		if totals[entry.Rule]++; verdicts[entry.Rule] == nil {
			verdicts[entry.Rule], width = map[string]int{}, max(width, len(entry.Rule))
		}
		verdicts[entry.Rule][entry.Verdict]++
	}
	say("\n%s since %s:", count(len(entries), "verdict"), entries[0].Time.Local().Format(time.DateTime))
	mostFirst := func(a, b string) int { return cmp.Or(totals[b]-totals[a], cmp.Compare(a, b)) }
	for _, rule := range slices.SortedFunc(maps.Keys(totals), mostFirst) {
		var parts []string
		for _, verdict := range slices.Sorted(maps.Keys(verdicts[rule])) {
			parts = append(parts, fmt.Sprintf("%d %s", verdicts[rule][verdict], verdict))
		}
		say("%6d  %-*s  %s", totals[rule], width, rule, faint.paint(strings.Join(parts, ", ")))
	}
}
