package testscripts

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"planhooks/stdlib/files"
)

// block is a fenced block of a page. A first line that is a comment with just a
// path, such as "-- hooks/format.lua", makes it that file in its section's tests.
type block struct{ language, path, text string }

// TestDocs runs each txtar block among the files of its section, and validates each manifest.
func TestDocs(t *testing.T) {
	pages, _ := filepath.Glob("../docs/*.md")
	readme, _ := filepath.Glob("../README.md")
	params, dir := scriptParams(), t.TempDir()
	params.UpdateScripts = false
	for _, page := range append(pages, readme...) {
		text, err := os.ReadFile(page)
		must(t, err)
		for heading, blocks := range sections(files.Text(text)) {
			for i, script := range scriptsOf(blocks) {
				path := filepath.Join(dir, fmt.Sprintf("%s-%s-%d.txtar", filepath.Base(page), heading, i))
				writeFile(t, path, script)
				params.Files = append(params.Files, path)
			}
		}
	}
	if params.Files == nil {
		t.Fatal("found no example")
	}
	testscript.Run(t, params)
}

func sections(page string) map[string][]block {
	part := regexp.MustCompile("(?ms)^## ([^\n]*)|^ *```(\\w*)[^\n]*\n(.*?)^ *```$")
	named := regexp.MustCompile(`^(?:#|--) (\S+\.\w+)\n`)
	found, heading := map[string][]block{}, "top"
	for _, match := range part.FindAllStringSubmatch(page, -1) {
		if match[1] != "" {
			heading = regexp.MustCompile(`\W+`).ReplaceAllString(match[1], "-")
			continue
		}
		b := block{language: match[2], text: match[3]}
		if name := named.FindStringSubmatch(b.text); name != nil && b.language != "txtar" {
			b.path = name[1]
		}
		found[heading] = append(found[heading], b)
	}
	return found
}

func scriptsOf(blocks []block) (scripts []string) {
	var manifest, others string
	for _, b := range blocks {
		if b.path == "planhooks.toml" {
			manifest = "-- planhooks.toml --\n" + b.text
		} else if b.path != "" && filepath.IsLocal(b.path) {
			others += "-- " + b.path + " --\n" + b.text
		}
	}
	for _, b := range blocks {
		switch {
		case b.language == "txtar":
			scripts = append(scripts, "save\n"+b.text+manifest+others)
		case b.language == "toml" && (b.path == "" || strings.HasPrefix(filepath.Base(b.path), "planhooks.")):
			scripts = append(scripts, validation(b.text, others))
		}
	}
	return scripts
}

// validation accepts one fault alone: that a script which the page does not show is missing.
func validation(manifest, others string) string {
	check := "exec planhooks validate\n"
	for _, script := range regexp.MustCompile(`(?m)^script *= *"(.*?)"`).FindAllStringSubmatch(manifest, -1) {
		if !strings.Contains(others, "-- "+script[1]+" --\n") {
			check = "! exec planhooks validate\nstderr '\\A(.*the script.*\\n)+\\z'\n"
		}
	}
	return check + "-- planhooks.toml --\n" + manifest + others
}
