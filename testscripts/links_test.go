package testscripts

import (
	"io/fs"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"planhooks/stdlib/files"
)

func TestLinksWorkInTheRepo(t *testing.T) { checkLinks(t, os.DirFS("..")) }

func TestLinksWorkInTheReleaseArchive(t *testing.T) {
	needs(t, "bash")
	dir := t.TempDir()
	if output, err := exec.Command("bash", "../.ci/copy-docs", dir).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	checkLinks(t, os.DirFS(dir))
}

// checkLinks follows each relative link to its file, and to its heading if it names one.
func checkLinks(t *testing.T, root fs.FS) {
	pages, _ := fs.Glob(root, "docs/*.md")
	link, inlineCode := regexp.MustCompile(`\]\(([^):\s]*?)(?:#([^)\s]*))?\)`), regexp.MustCompile("`[^`\n]*`")
	checked := 0
	for _, page := range append(pages, "README.md", "CHANGELOG.md") {
		for _, match := range link.FindAllStringSubmatch(inlineCode.ReplaceAllString(prose(t, root, page), ""), -1) {
			target, anchor := page, match[2]
			if match[1] != "" {
				target = path.Join(path.Dir(page), match[1])
			}
			if _, err := fs.Stat(root, target); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, target)
			} else if anchor != "" && !slices.Contains(anchors(prose(t, root, target)), anchor) {
				t.Errorf("%s links to #%s, which is no heading of %s", page, anchor, target)
			}
			checked++
		}
	}
	if checked == 0 {
		t.Fatal("found no link")
	}
}

// prose is a page without its fenced blocks.
func prose(t *testing.T, root fs.FS, page string) string {
	text, err := files.ReadText(root, page)
	must(t, err)
	return regexp.MustCompile("(?ms)^ *```.*?^ *```$").ReplaceAllString(text, "")
}

// anchors names a page's headings as GitHub does.
func anchors(text string) (names []string) {
	punctuation := regexp.MustCompile(`[^\pL\pN_ -]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(text, -1) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return names
}
