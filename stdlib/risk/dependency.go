package risk

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"planhooks/stdlib/anyof"
	"planhooks/stdlib/git"
)

// A dependency is a package that a line of a package manifest names.
type dependency struct {
	name string
	line int
}

// key is the same for every spelling and major version of a package.
func (d dependency) key() string {
	name := strings.ReplaceAll(strings.ToLower(d.name), "_", "-")
	if stem := strings.TrimRight(name, "0123456789"); stem != name && anyof.Suffix(stem, "/v", ".v") {
		return stem[:len(stem)-2]
	}
	return name
}

// A reader returns the direct dependencies on one line. It keeps in section
// the name of the table or list that the run of lines has shown, if any.
type reader func(line string, section *string) []string

func readerOf(name string) reader {
	switch base := path.Base(name); {
	case base == "go.mod":
		return readGoMod
	case base == "package.json", base == "composer.json":
		return readJSON
	case base == "pyproject.toml", base == "Cargo.toml", base == "Pipfile", base == "setup.py":
		return readTOML // The lists of setup.py look the same.
	case base == "setup.cfg":
		return readSetupCfg
	case anyof.Suffix(base, ".txt", ".in") && (strings.Contains(base, "requirements") || path.Base(path.Dir(name)) == "requirements"):
		return readRequirement
	case anyof.Suffix(base, "Gemfile", ".gemspec", ".gradle", ".gradle.kts", ".csproj", "pom.xml"):
		return readDeclaration
	}
	return nil
}

func dependenciesOf(name string, lines []git.Line) []dependency {
	read := readerOf(name)
	if read == nil || kindOf(name) == noise {
		return nil
	}
	var found []dependency
	for run := range runs(lines) {
		section := ""
		for i, line := range run {
			if !strings.HasPrefix(line.Text, "    ") && isCompiledPin(run[i+1:]) {
				continue
			}
			for _, name := range read(strings.TrimSpace(line.Text), &section) {
				found = append(found, dependency{name, line.Number})
			}
		}
	}
	return found
}

// isCompiledPin spots the note that pip-compile puts under an indirect dependency.
func isCompiledPin(below []git.Line) bool {
	for len(below) > 0 && strings.HasPrefix(below[0].Text, "    --hash") {
		below = below[1:]
	}
	noted := false
	for ; len(below) > 0 && anyof.Prefix(below[0].Text, "    # via", "    #   "); below = below[1:] {
		if anyof.Part(below[0].Text, "-r ", "pyproject", "setup.") {
			return false
		}
		noted = true
	}
	return noted
}

// refreezePins is how many pins go at once when a whole environment is frozen anew.
const refreezePins = 8

// isRefrozen spots a new run of pip freeze, whose new names come with the versions of others.
func isRefrozen(c *git.Change) bool {
	if !strings.HasSuffix(c.Path, ".txt") {
		return false
	}
	pins := 0
	for _, line := range c.Removed {
		if strings.Contains(line.Text, "==") {
			pins++
		}
	}
	return pins >= refreezePins
}

func lazily(source string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
}

var (
	goRequire   = lazily(`^(?:require\s+\(?\s*)?([\w.~/-]+)\s+v\d\S*\s*\)?\s*(?://.*)?$`)
	requirement = lazily(`^(?:-e\s+)?(?:git\+\S*/)?([A-Za-z][\w.-]*)\s*(?:\[.*\])?\s*(?:$|[<>=!~]=|[<>@;#(])`)
	declaration = lazily(`^(?:gem|\w+\.add_\w*dependency)[ (]+["']([\w.-]+)` +
		`|^(?:\w*[iI]mplementation|api|\w+Only)[ (]+["']([\w.-]+:[\w.-]+)` +
		`|^<artifactId>([\w.-]+)|^<PackageReference Include="([\w.-]+)`)
	jsonMember  = lazily(`"([^"]+)"\s*:\s*(?:"((?:[^"\\]|\\.)*)"|\{)|\}`)
	jsonVersion = lazily(`^(?:[\^~<>= v]*\d[\w.*+-]*(?:$| +[|<>-])|\*$|latest$|next$|(?:npm|github|catalog|git\+\w+):)`)
	tomlKey     = lazily(`^"?([\w.-]+)"?\s*=\s*(.*)`)
	tomlVersion = lazily(`^["'](?:[\^~<>= ]*\d|\*["'])|^\{.*\b(?:version|git)\s*=`)
	tomlString  = lazily(`"[^"]*"|'[^']*'|#.*|\]`)
)

// captured returns the group that matched, in a list of one or none.
func captured(re *regexp.Regexp, line string) []string {
	groups := re.FindStringSubmatch(line)
	if groups == nil {
		return nil
	}
	return []string{strings.Join(groups[1:], "")}
}

func readGoMod(line string, section *string) []string {
	if block, ok := strings.CutSuffix(line, " ("); ok {
		*section = block
	}
	if strings.Contains(line, "// indirect") || *section == "exclude" || anyof.Prefix(line, "retract", "//") {
		return nil
	}
	return captured(goRequire(), line)
}

func readRequirement(line string, _ *string) []string { return captured(requirement(), line) }

// readSetupCfg needs a version to tell a requirement from the items of other lists.
func readSetupCfg(line string, _ *string) []string {
	if !strings.ContainsAny(line, "<>=") {
		return nil
	}
	return captured(requirement(), line)
}

func readDeclaration(line string, _ *string) []string { return captured(declaration(), line) }

// mayListDependencies is true of an unknown section too, where the shape of the line decides.
func mayListDependencies(section string) bool {
	return section == "" || anyof.Part(strings.ToLower(section), "dependenc", "require", "packages")
}

// isSetting tells the keys that hold a version but name no dependency.
func isSetting(key string) bool {
	return anyof.Suffix(strings.ToLower(key), "version", "python", "python_requires") ||
		anyof.Word(key, "node npm pnpm yarn bun vscode php edition resolver name description url repository dev start port opt-level")
}

func readJSON(line string, section *string) (names []string) {
	for _, member := range jsonMember().FindAllStringSubmatch(line, -1) {
		switch key, value := member[1], member[2]; {
		case !strings.HasSuffix(member[0], `"`):
			*section = key
		case mayListDependencies(*section) && !isSetting(key) && jsonVersion().MatchString(value):
			names = append(names, key)
		}
	}
	return names
}

// readTOML keeps section as "table", or as "table=key" inside a list.
func readTOML(line string, section *string) (names []string) {
	if strings.HasPrefix(line, "[") {
		*section, _, _ = strings.Cut(strings.TrimLeft(line, "["), "]")
		if _, name, ok := strings.Cut(*section, "dependencies."); ok {
			*section = "options"
			return []string{name}
		}
		return nil
	}
	table, _, _ := strings.Cut(*section, "=")
	if pair := tomlKey().FindStringSubmatch(line); pair != nil {
		key, value := pair[1], pair[2]
		if !strings.HasPrefix(value, "[") {
			if mayListDependencies(table) && !isSetting(key) && tomlVersion().MatchString(value) {
				return []string{key}
			}
			return nil
		}
		*section, line = table+"="+key, value
	} else if !anyof.Prefix(line, `"`, "'", "]") {
		return nil
	}
	for _, item := range tomlString().FindAllString(line, -1) {
		if item == "]" {
			*section = table
		} else if item[0] != '#' && isRequirement(item[1:len(item)-1], *section) {
			names = append(names, captured(requirement(), item[1:len(item)-1])...)
		}
	}
	return names
}

// isRequirement tells a dependency from a keyword, a folder or a linter's code in a TOML list.
func isRequirement(item, section string) bool {
	switch {
	case anyof.Part(section, "dependencies", "dependency-groups=", "_require"):
		return true
	case strings.HasSuffix(section, "=requires"), strings.HasPrefix(section, "tool."):
		return false
	case strings.ContainsAny(item, "<>=@"):
		return true
	}
	return section == "" && strings.Trim(item, lowerCase+"0123456789-[]") == "" &&
		!slices.Contains([]string{"src", "test", "tests", "docs", "build", "dist", "error", "examples", "scripts"}, item)
}
