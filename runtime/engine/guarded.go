package engine

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"planhooks/runtime/workspace"
	"planhooks/stdlib/anyof"
	"planhooks/stdlib/files"
)

// This file finds the files that the manifests refer to: scripts, included manifests and {here} files.
// They may lie anywhere, so a rule that guards them cannot list them in its paths.

// RuleScripts implements stdlib.Engine.
func (r *run) RuleScripts() (paths []string) {
	own := r.trigger.workspace
	for _, w := range r.withSubfolders() {
		add := func(path string) {
			path, _ = own.Path(files.Resolve(files.Absolute(w.Root, path)))
			paths = append(paths, path)
		}
		for _, rule := range w.Config.Rules {
			chunks, err := rule.OwnFiles()
			if err != nil && rule.Script != "" {
				add(rule.ScriptPath())
			}
			for _, chunk := range chunks {
				add(chunk.Path)
			}
		}
	}
	return paths
}

// withSubfolders gives the rule's workspace and those nested in it. It asks git.
func (r *run) withSubfolders() []*workspace.Workspace {
	w := r.trigger.workspace
	if w.Folder != "" {
		return []*workspace.Workspace{w}
	}
	around, _ := w.Around(context.Background(), w.Root) // without git, the repo's own is still known
	return around
}

// isSharedFile reports whether a manifest includes a file, or runs it as one of its own.
func (r *run) isSharedFile(file fileAccess) bool {
	path := filepath.FromSlash(file.absolute)
	has := func(w *workspace.Workspace) bool { return slices.Contains(w.SharedFiles(), path) }
	return has(r.trigger.workspace) || file.path != "" && looksLikeManifest(path) && slices.ContainsFunc(r.withSubfolders(), has)
}

// looksLikeManifest is a cheap test, so that an edit to any other file needs no search for manifests in subfolders.
func looksLikeManifest(path string) bool {
	if !strings.EqualFold(filepath.Ext(path), ".toml") {
		return false
	}
	text, _ := files.ReadText(files.Dir(filepath.Dir(path)), filepath.Base(path))
	return anyof.Part(strings.ToLower("\n"+text), "[rules", "\nrules.", "[gates", "[plans", "\ninclude")
}
