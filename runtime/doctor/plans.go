package doctor

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"time"

	"planhooks/stdlib/plan"
	"planhooks/stdlib/proc"
)

const staleDays = 14

func (e *examination) checkPlans(ctx context.Context) {
	specs, err := e.Plans(ctx, e.Branch()).All()
	for _, spec := range specs {
		_, summaryErr := spec.Summary()
		_, escalationsErr := spec.Escalations()
		p, planErr := spec.Plan()
		err = errors.Join(err, summaryErr, escalationsErr, planErr)
		if p != nil && p.Status == plan.Active {
			e.checkActivePlan(ctx, p)
		}
	}
	if err != nil {
		for line := range strings.Lines(err.Error()) {
			e.report(Fault, "Mend that file; the rules cannot rely on it until then.", "%s", strings.TrimSpace(line))
		}
	}
}

func (e *examination) checkActivePlan(ctx context.Context, p *plan.Plan) {
	const fix = "Set its status to shipped or paused; while it is active, edits are held to it."
	if len(p.Tasks) > 0 && p.NextOpen() == nil {
		e.report(Fault, fix, "The active plan %s is stale: all its tasks are done.", p.Path)
	} else if days := int(time.Since(e.lastChange(ctx, p.Path)).Hours() / 24); days >= staleDays {
		e.report(Note, fix, "The active plan %s may be stale: it has not changed for %d days.", p.Path, days)
	}
}

// lastChange also asks git, since a fresh clone makes every file look new.
func (e *examination) lastChange(ctx context.Context, path string) time.Time {
	changed := time.Now()
	if info, err := fs.Stat(e.FS, path); err == nil {
		changed = info.ModTime()
	}
	argv := []string{"git", "--literal-pathspecs", "log", "-1", "--no-show-signature", "--format=%ct", "--", path}
	result, _ := proc.Run(ctx, proc.Command{Argv: argv, Dir: e.Root})
	seconds, err := strconv.ParseInt(strings.TrimSpace(string(result.Stdout)), 10, 64)
	if err != nil || e.Git == nil || changed.Unix() <= seconds {
		return changed
	}
	if modified, _ := e.Git.Modified(ctx); slices.Contains(modified, path) {
		return changed
	}
	return time.Unix(seconds, 0)
}
