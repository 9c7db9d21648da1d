package checkout

import (
	"context"
	"encoding/json"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"planhooks/stdlib/files"
	"planhooks/stdlib/plan"
	"planhooks/stdlib/spec"
)

// shortlistLife bounds how long a person's own change to a spec that is not on the list can go unseen.
const shortlistLife = time.Minute

type savedShortlist struct {
	spec.Shortlist
	Stamp string `json:"stamp"`
	At    int64  `json:"at"` // in seconds since 1970
}

// Shortlist gives a line for UseShortlist, or "" if this event had no need to list many specs.
func (c *Checkout) Shortlist(ctx context.Context) string {
	list := c.Plans(ctx, c.Branch()).Shortlist()
	if list == nil {
		return ""
	}
	text, _ := json.Marshal(savedShortlist{*list, c.specsStamp(ctx), time.Now().Unix()}) // it is plain data
	return string(text)
}

// UseShortlist has the checkout look only at the specs that mattered at an earlier event, unless others may matter by now.
func (c *Checkout) UseShortlist(ctx context.Context, text string) {
	var saved savedShortlist
	if json.Unmarshal([]byte(text), &saved) == nil && time.Since(time.Unix(saved.At, 0)).Abs() < shortlistLife && saved.Stamp == c.specsStamp(ctx) {
		c.Plans(ctx, c.Branch()).Narrow(&saved.Shortlist)
	}
}

// specsStamp changes with HEAD, when a spec is added or removed, and when an entry starts to wait.
func (c *Checkout) specsStamp(ctx context.Context) string {
	parts := []string{c.Branch(), c.Ledger(ctx, c.Branch()).Stamp()}
	if c.Git != nil {
		parts = append(parts, c.Git.StoredHead())
	}
	for _, folder := range plan.Folders(c.PlanPlaces...) {
		if at, err := files.ChangeTime(filepath.Join(c.Root, folder)); err == nil {
			parts = append(parts, strconv.FormatInt(at.UnixNano(), 10))
		}
	}
	return strings.Join(parts, " ")
}
