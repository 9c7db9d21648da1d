package workspace

import (
	"planhooks/runtime/store"
	"planhooks/stdlib/files"
	"planhooks/stdlib/progress"
)

// NewTracker follows the work of a session here; a command has none. A dry run saves nothing.
func (w *Workspace) NewTracker(session string, dryRun bool) *progress.Tracker {
	tracker := &progress.Tracker{
		Root: w.Root, Git: w.Git, Code: files.Code, Checks: w.Config.Plans.Checks,
		Log: store.OpenLog("work "+w.Root, dryRun), Session: session,
		Sessions: func(id string) progress.Values {
			if id == "" {
				return store.OpenValues("", true)
			}
			return store.OpenValues("plan "+id+"\n"+w.trustKey(), dryRun)
		},
	}
	if w.Config.Plans.Code != nil {
		tracker.Code = w.Config.Plans.Code
	}
	return tracker
}
