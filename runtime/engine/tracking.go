package engine

import (
	"context"
	"slices"

	"planhooks/runtime/config"
	"planhooks/runtime/event"
	"planhooks/runtime/workspace"
	"planhooks/stdlib/files"
	"planhooks/stdlib/lists"
	"planhooks/stdlib/progress"
)

// This file tells a workspace's tracker what the session does, before any rule runs.

// Progress implements stdlib.Engine.
func (r *run) Progress() *progress.Tracker {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.closed { // a rule that is stuck must not share the engine's
		return r.trigger.workspace.NewTracker("", true)
	}
	return r.engine.tracker(r.trigger.workspace)
}

func (e *Engine) tracker(w *workspace.Workspace) *progress.Tracker {
	if e.trackers[w] == nil {
		if e.trackers == nil {
			e.trackers = map[*workspace.Workspace]*progress.Tracker{}
		}
		e.trackers[w] = w.NewTracker(e.event.Session, e.NoWrites)
		if at, began := e.Session.Began(); began {
			e.trackers[w].Began = at
		}
	}
	return e.trackers[w]
}

// lacksPlan reports whether the rule needs a plan where there can be none.
func (r *run) lacksPlan(ctx context.Context) bool {
	w := r.trigger.workspace
	return r.rule.Needs == config.Plan && !r.engine.tracker(w).MayHavePlan(w.Plans(ctx, r.trigger.branch()))
}

func (s *scope) tracks(what string) bool {
	return slices.ContainsFunc(s.rules, func(rule *config.Rule) bool { return rule.Mode != config.Off && slices.Contains(rule.Tracks, what) })
}

func (e *Engine) track(ctx context.Context, s *scope) {
	if e.event.Session == "" {
		return
	}
	if s.tracks(config.Plan) {
		e.trackPlan(ctx, s)
	}
	if s.tracks(config.Checks) && event.PhaseOf(e.event.Name) == event.AfterTool {
		e.recordCall(ctx, s)
	}
}

func (e *Engine) trackPlan(ctx context.Context, s *scope) {
	ev := &e.event
	switch {
	case ev.Name == event.SessionStart && ev.Agent == "":
		e.tracker(s.Workspace).Start(ev.Source, ev.LastAnswer)
	case ev.IsPersonsPrompt() && ev.ApprovedPlan != "":
		e.tracker(s.Workspace).Prompt(s.Plans(ctx, s.Branch()), "", "") // the files that a plan's text mentions are not given with it
	case ev.IsPersonsPrompt():
		dir, _ := files.Relative(s.Root, files.Resolve(ev.Dir))
		e.tracker(s.Workspace).Prompt(s.Plans(ctx, s.Branch()), ev.Prompt, dir)
	case !slices.ContainsFunc(e.written(s), progress.MayBePlan):
	case ev.Name == event.PreToolUse:
		e.tracker(s.Workspace).NoteTasks(s.Plans(ctx, s.Branch()), e.written(s))
	case event.PhaseOf(ev.Name) == event.AfterTool:
		e.tracker(s.Workspace).NoteTicks(ctx, s.Plans(ctx, s.Branch()), e.written(s))
	}
	if ev.ApprovedPlan != "" {
		e.tracker(s.Workspace).Approve(ev.ApprovedPlan, ev.PlanFile)
	}
}

// written lists the files of a workspace that the call is seen to write.
func (e *Engine) written(s *scope) (paths []string) {
	if len(s.triggers) == 0 || s.triggers[0].name != e.event.Name || e.event.Name == event.PostToolUseFailure && e.event.Tool != event.Bash {
		return nil
	}
	for _, file := range s.triggers[0].accesses {
		if !file.read && !file.folder && !file.tree && file.restores == "" && file.path != "" {
			paths = append(paths, file.path)
		}
	}
	return lists.SortedSet(paths)
}

func (e *Engine) endTurn(scopes []*scope) {
	for _, s := range scopes {
		if e.event.Name == event.Stop && e.event.Agent == "" && s.tracks(config.Plan) {
			e.tracker(s.Workspace).EndTurn()
		}
	}
}

// reportPlanFault names a plan that a rule could not read, once however many have tried. It is nil if there is none.
func (e *Engine) reportPlanFault(s *scope) *Outcome {
	tracker := e.trackers[s.Workspace]
	isHeard := func(rule *config.Rule) bool {
		return rule.Mode != config.Log && slices.ContainsFunc(s.triggers, func(t *trigger) bool { return t.activates(rule) })
	}
	if tracker == nil || tracker.Fault == nil || !slices.ContainsFunc(s.rules, isHeard) {
		return nil
	}
	outcome := &Outcome{Rule: OwnName, Event: e.event.Name, Root: s.Root, Folder: s.Folder, Branch: s.Branch()}
	said := message{
		kind: event.Notify, once: true, places: config.Places(tracker.Fault),
		text: "A plan cannot be understood, so the work is not held to it until that is mended: " + tracker.Fault.Error(),
	}
	if e.addFinding(outcome, said); event.TypeOf(e.event.Name).InformsModel {
		said.kind = event.Context
		e.addFinding(outcome, said)
	}
	return outcome
}
