package plan

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// Format names the convention that a plan is written in.
type Format string

// The plan formats.
const (
	LaneMarkdown Format = "lane-markdown"
	LaneXML      Format = "lane-xml"
	SpecKit      Format = "spec-kit"
	Kiro         Format = "kiro"
	OpenSpec     Format = "openspec"
	Superpowers  Format = "superpowers"
)

// The lane workflow and spec-kit share one folder, and are told apart by the name of the plan's file.
const (
	SpecsFolder = "specs"
	LaneFile    = "PLAN.md"
	TasksFile   = "tasks.md"
)

// A format is one row of the table: where a tool keeps its plans, and how to read them.
type format struct {
	name   Format
	folder string // holds all the tool's plans; "" for SpecsFolder
	file   string // the plan's name in a folder of its own; "" if each plan is a file directly in folder
	read   func(*reader)
	// readProgress, if set, marks the tasks that other files report as done.
	readProgress func(fs.FS, *Plan) error

	hasElements   bool // a task may be a <task> element
	hasStatus     bool // the plan binds the work only while it says that it is active
	declaresFiles bool // a task lists its files, rather than mentioning some in prose
}

// formats is searched from the top. To add a format, add its row and a file with its reader.
var formats = []format{
	{name: Kiro, folder: ".kiro/specs", file: TasksFile, read: (*reader).readChecklist},
	{name: OpenSpec, folder: "openspec/changes", file: TasksFile, read: (*reader).readChecklist},
	{name: Superpowers, folder: "docs/superpowers/plans", read: (*reader).readSuperpowers, readProgress: applyProgress, declaresFiles: true},
	{name: Superpowers, folder: "docs/plans", read: (*reader).readSuperpowers, readProgress: applyProgress, declaresFiles: true},
	{name: SpecKit, file: TasksFile, read: (*reader).readChecklist},
	{name: LaneMarkdown, file: LaneFile, read: (*reader).readLanePlan, hasElements: true, hasStatus: true, declaresFiles: true},
}

// formatAt tells a plan's format from its repo-relative path. The last row takes what no other does.
func formatAt(name string) *format {
	for i, f := range formats {
		if f.folder != "" && strings.HasPrefix(name, f.folder+"/") || f.folder == "" && strings.EqualFold(path.Base(name), f.file) {
			return &formats[i]
		}
	}
	return &formats[len(formats)-1]
}

func (f Format) row() *format {
	if at := slices.IndexFunc(formats, func(row format) bool { return row.name == f }); at >= 0 {
		return &formats[at]
	}
	return &formats[len(formats)-1] // LaneXML is a lane plan too
}

// HasStatus reports whether plans of this format say themselves when they are active.
func (f Format) HasStatus() bool { return f.row().hasStatus }

// Folders returns the folders in which plans live.
func Folders() []string {
	folders := []string{SpecsFolder}
	for _, f := range formats {
		if f.folder != "" {
			folders = append(folders, f.folder)
		}
	}
	return folders
}
