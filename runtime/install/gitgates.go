package install

import (
	"path/filepath"
	"strings"

	"planhooks/runtime/hookmanager"
)

// GitGate says whether one of git's hooks runs the gate.
type GitGate struct {
	Hook    string
	Manager string // "" if git runs the script itself, or husky does
	Listed  bool   // a hook or a manager's config names the gate
	Runs    bool   // git reaches it, and it gets what it needs
	Why     string // what is wrong with a hook that is listed and does not run, as in "is not executable"
	Fix     string // a sentence; "" if it runs
}

// GitGates examines pre-commit and pre-push, given the repo's root and git's folder of hooks.
func GitGates(root, dir string) (gates []GitGate) {
	manager := hookmanager.Find(root, dir)
	dir, byHusky := scriptsDir(dir)
	for _, hook := range gitHooks() {
		file := filepath.Join(dir, hook.name)
		gate := hook.examine(file, byHusky)
		if manager != nil {
			if !gate.Runs && manager.HidesRefs && manager.Wrote(hook.name) {
				gate = hook.examine(file+keptByPreCommit, false)
			}
			gate.Manager = manager.Name
			if !gate.Runs {
				listed, fix := examineManager(manager, hook.name, file)
				gate.Listed = gate.Listed || listed || hook.examine(file+keptByLefthook, false).Listed
				gate.Runs, gate.Why, gate.Fix = fix == "", "is written by "+manager.Name+", which does not run planhooks in full", fix
			}
		}
		gates = append(gates, gate)
	}
	return gates
}

func (h gitHook) examine(file string, byHusky bool) GitGate {
	script := readScript(file)
	gate := GitGate{Hook: h.name, Listed: hookmanager.RunsGate(script, h.name)}
	isOutdated := hookmanager.RunsGate(withoutBlock(script), h.name) != gate.Listed && !strings.Contains(script, h.lines)
	switch {
	case !gate.Listed:
		gate.Fix = "Run `planhooks install --git`."
	case isOutdated:
		gate.Why, gate.Fix = "is from an earlier version of planhooks", "Run `planhooks install --git`."
	case !byHusky && !isExecutable(file):
		gate.Why, gate.Fix = "is not executable, so git skips it", "Make "+file+" executable."
	default:
		gate.Runs = true
	}
	return gate
}

func examineManager(manager *hookmanager.Manager, hook, file string) (listed bool, fix string) {
	listed, whole, err := manager.Lists(hook)
	switch {
	case err != nil:
		fix = "Mend " + manager.Name + "'s config: " + err.Error()
	case !whole:
		fix = "Give " + manager.Config + " the lines that `planhooks install --git` shows."
	case !manager.Wrote(hook) || !isExecutable(file):
		fix = "Run `" + manager.Install + "`."
	case hook == hookmanager.Push && manager.HidesRefs && !strings.Contains(readScript(file+keptByPreCommit), hookmanager.SaveRefs):
		fix = "Run `planhooks install --git`, or the gate gets only the first ref of a push."
	}
	return listed, fix
}
