package plan

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"planhooks/stdlib/lists"
)

// Format names the convention that a plan is written in.
type Format string

// The plan formats.
const (
	LaneMarkdown      Format = "lane-markdown"
	LaneXML           Format = "lane-xml"
	SpecKit           Format = "spec-kit"
	Kiro              Format = "kiro"
	OpenSpec          Format = "openspec"
	Superpowers       Format = "superpowers"
	GSD               Format = "gsd"
	BMAD              Format = "bmad"
	PlanningWithFiles Format = "planning-with-files"
	Cursor            Format = "cursor"
	Conductor         Format = "conductor"
	Checklist         Format = "checklist" // any other file of checkboxes, such as a Codex ExecPlan
	PlanMode          Format = "plan-mode" // see ParseText
)

// The lane workflow and spec-kit share one folder, and are told apart by the name of the plan's file.
const (
	SpecsFolder = "specs"
	LaneFile    = "PLAN.md"
	TasksFile   = "tasks.md"
)

// A format is one row of the table: where a tool keeps its plans, and how to read them.
type format struct {
	name Format
	// places are globs from the root, in which * stands for part of one name.
	places []string
	read   func(*reader)

	// The rest is optional.

	// recognises tells the format from the text of a file that lies in none of the places.
	recognises func(*reader) bool
	// readProgress marks the tasks that other files report as done.
	readProgress func(fs.FS, *Plan) error
	// isFinished tells from the names in a plan's folder that it need not be read.
	isFinished func(name string, folder []string) bool
	// pointers lists, best first, what the tool itself takes for the current plan.
	pointers func(c *Catalog, getenv func(string) string) ([]Pointer, error)
	// state lists the folders and files that the tool writes by itself.
	state []string

	sharesFolder bool // a folder that matches a place may hold something else, so it counts only with its plan
	hasElements  bool // a task may be a <task> element
	hasSiblings  bool // the documents in the plan's folder describe the same work
	hasSections  bool // tags such as <objective> stand for headings
	usesProgress bool // a file for which IsProgressFile holds may report on its tasks
}

// formats is searched from the top. To add a format, add its row, and a file if no reader fits it.
var formats = []format{
	{
		name: Kiro, places: []string{".kiro/specs/*/tasks.md"},
		read: (*reader).readChecklist, state: []string{".kiro/specs"}, hasSiblings: true,
	},
	{
		name: OpenSpec, places: []string{"openspec/changes/*/tasks.md"},
		read: (*reader).readChecklist, state: []string{"openspec"}, hasSiblings: true,
	},
	{
		name: Conductor, places: []string{"conductor/tracks/*/plan.md"},
		read: (*reader).readChecklist, state: []string{"conductor/tracks", "conductor/archive", "conductor/setup_state.json"}, hasSiblings: true,
	},
	{
		name: SpecKit, places: []string{"specs/*/tasks.md", "specs/*/*/tasks.md"}, recognises: (*reader).hasSpecKitIDs,
		read: (*reader).readChecklist, pointers: specKitPointers, state: []string{".specify"}, hasSiblings: true,
	},
	{
		name: GSD, places: []string{".planning/phases/*/*PLAN.md", ".planning/quick/*/*PLAN.md"}, recognises: (*reader).hasGSDTasks,
		read: (*reader).readGSD, readProgress: readGSDProgress, isFinished: hasGSDSummary, state: []string{".planning"},
		hasElements: true, hasSections: true,
	},
	{
		name: LaneMarkdown, places: []string{"specs/*/PLAN.md", "specs/*/*/PLAN.md"}, recognises: (*reader).looksLikeLanePlan,
		read: (*reader).readLanePlan, hasElements: true,
	},
	{
		name: Cursor, places: []string{".cursor/plans/*.plan.md"}, recognises: (*reader).hasTodos,
		read: (*reader).readCursor, state: []string{".cursor/plans"},
	},
	{
		name: Superpowers, places: []string{"docs/superpowers/plans/*.md", "docs/plans/*.md"}, recognises: (*reader).hasTasksWithFiles,
		read: (*reader).readSuperpowers, readProgress: readSuperpowersProgress, state: []string{".superpowers"}, usesProgress: true,
	},
	{
		name: BMAD, places: []string{"_bmad-output/implementation-artifacts/*.md"},
		read: (*reader).readBMAD, state: []string{"_bmad-output"},
	},
	{
		name: PlanningWithFiles, places: []string{"task_plan.md", ".planning/*/task_plan.md"},
		read: (*reader).readPhases, pointers: activePlanPointers, state: []string{".planning"}, sharesFolder: true,
	},
	{name: Checklist, recognises: func(*reader) bool { return true }, read: (*reader).readChecklist},
}

// formatAt tells a plan's format from where it lies, or returns nil. In a monorepo, any folder may be the tool's root.
func formatAt(name string) *format {
	for i, f := range formats {
		if slices.ContainsFunc(f.places, func(place string) bool { return endsIn(name, place) }) {
			return &formats[i]
		}
	}
	return nil
}

// IsInPlace reports whether a file lies where a known tool keeps its plans, or in one of the further places.
func IsInPlace(name string, places ...string) bool {
	return formatAt(name) != nil || slices.ContainsFunc(places, func(place string) bool {
		return strings.Count(name, "/") == strings.Count(place, "/") && endsIn(name, place)
	})
}

func endsIn(name, place string) bool {
	for ; place != "."; name, place = path.Dir(name), path.Dir(place) {
		if name == "." || !matchesName(path.Base(place), path.Base(name)) {
			return false
		}
	}
	return true
}

func matchesName(glob, name string) bool {
	matched, _ := path.Match(strings.ToLower(glob), strings.ToLower(name))
	return matched
}

// IsLane reports whether the format is one of the lane workflow, whose plans say themselves when they are active.
func (f Format) IsLane() bool { return f == LaneMarkdown || f == LaneXML }

// HasSections reports whether the format marks a plan's sections with pairs of tags, and not with headings.
func (f Format) HasSections() bool { return f.row().hasSections }

// UsesProgressFile reports whether the format's tool notes finished tasks in a progress file.
func (f Format) UsesProgressFile() bool { return f.row().usesProgress }

// row is the zero row for a format that has none, such as PlanMode.
func (f Format) row() format {
	if at := slices.IndexFunc(formats, func(row format) bool { return row.name == f }); at >= 0 {
		return formats[at]
	}
	return format{}
}

// Folders returns the folders in which the known tools keep plans, and those of further places.
func Folders(places ...string) (folders []string) {
	for _, f := range formats {
		places = slices.Concat(places, f.places)
	}
	for _, place := range places {
		folders = append(folders, fixedPart(place))
	}
	return lists.Unique(folders)
}

// fixedPart returns the names of a glob up to the first that has a wildcard.
func fixedPart(glob string) string {
	if at := strings.IndexAny(glob, "*?["); at >= 0 {
		return path.Dir(glob[:at] + "*")
	}
	return glob
}

// IsToolState reports whether a plan tool keeps the file for itself.
func IsToolState(file string) bool {
	return slices.ContainsFunc(formats, func(f format) bool {
		return slices.ContainsFunc(f.state, func(state string) bool { return strings.Contains("/"+file+"/", "/"+state+"/") })
	})
}
