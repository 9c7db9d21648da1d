package risk

// The readers of dependency files that are programs, lists of lines or XML.
// Importing encoding/xml would slow the start of every hook.

import (
	"path"
	"strings"

	"planhooks/stdlib/anyof"
)

var (
	// A requirement is a name with extras, a version or a URL, or a URL alone.
	namedRequirement = lazyRegexp{source: `^([A-Za-z0-9][\w.-]*)\s*(?:\[.*\])?\s*(?:$|[<>=!~]=|[<>@;(\\]|--)|^\S+://.*[#&]egg=([\w.-]+)`}
	archiveVersion   = lazyRegexp{source: `(?:-v?\d.*|\.git|\.zip|\.tar\.\w+|\.tgz)$`}
	hashComment      = lazyRegexp{source: `(?m)(^|\s)#.*`}
	stringOrKey      = lazyRegexp{source: `("[^"\n]*"|'[^'\n]*'):?`}
	requirementList  = lazyRegexp{source: `(?i)\b(?:\w*require(?:s|ments)?|\w*deps|\w*dependencies|extras)["']?\s*(?:[:=]|\+=)\s*(?:dict)?[\[({]`}

	gem      = lazyRegexp{source: `(?m)^\s*(?:gem|\w+\.add_\w*dependency)[ (]+["']([\w.-]+)`}
	mixEntry = lazyRegexp{source: `(?m)^[^#\n]*?\{:(\w+),\s*(?:"[~>=<\d]|git(?:hub)?:)`}
	gradle   = lazyRegexp{source: `(?m)^\s*(?:\w*(?:[iI]mplementation|[aA]pi|Only|[cC]ompile|[pP]rocessor)|kapt|ksp)[ (]+(?:\w*[pP]latform\()?` +
		`(?:["']([\w.-]+:[\w.-]+)|group\s*[:=]\s*["']([\w.-]+)["'],\s*name\s*[:=]\s*["']([\w.-]+))`}

	xmlComment       = lazyRegexp{source: `(?s)<!--.*?-->`}
	packageReference = lazyRegexp{source: `<PackageReference\s[^>]*?Include=["']([\w.-]+)`}
	pomAside         = lazyRegexp{source: `(?s)<!--.*?-->|<dependencyManagement>.*?</dependencyManagement>|<build>.*?</build>|<exclusions>.*?</exclusions>`}
)

func readGems(text string) ([]string, error)   { return gem.captures(text), nil }
func readMix(text string) ([]string, error)    { return mixEntry.captures(text), nil }
func readGradle(text string) ([]string, error) { return gradle.captures(text), nil }

func readMSBuild(text string) ([]string, error) {
	return packageReference.captures(xmlComment.get().ReplaceAllString(text, "")), nil
}

func readPOM(text string) (names []string, _ error) {
	value := func(element, tag string) string {
		_, rest, _ := strings.Cut(element, "<"+tag+">")
		content, _, _ := strings.Cut(rest, "<")
		return strings.TrimSpace(content)
	}
	parts := strings.Split(pomAside.get().ReplaceAllString(text, ""), "<dependency>")
	for _, dependency := range parts[1:] {
		if group := value(dependency, "groupId"); group != value(parts[0], "groupId") && group != "${project.groupId}" {
			names = append(names, group+":"+value(dependency, "artifactId"))
		}
	}
	return names, nil
}

func readGoMod(text string) (names []string, _ error) {
	block, unbracket := "", strings.NewReplacer("(", " ", ")", " ", `"`, "")
	for line := range strings.Lines(text) {
		code, comment, _ := strings.Cut(line, "//")
		words := strings.Fields(block + " " + unbracket.Replace(code))
		if len(words) == 3 && words[0] == "require" && !strings.HasPrefix(strings.TrimSpace(comment), "indirect") {
			names = append(names, words[1])
		}
		if strings.Contains(code, ")") {
			block = ""
		} else if verb, _, opens := strings.Cut(code, "("); opens {
			block = verb
		}
	}
	return names, nil
}

// requirementName returns the package that a Python requirement names, in a list of one or none.
func requirementName(requirement string) []string {
	requirement, _, _ = strings.Cut(requirement, " #")
	requirement = strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(requirement), "-e "))
	if strings.Contains(requirement, "file:") {
		return nil
	}
	if names := namedRequirement.captures(requirement); names != nil || !anyof.Prefix(requirement, "http", "git+") {
		return names
	}
	// An archive of a repository is named for its revision, so the repository's name stands for it.
	address, _, _ := strings.Cut(strings.Fields(requirement)[0], "/archive/")
	name, _, _ := strings.Cut(path.Base(address), "@")
	name, _, _ = strings.Cut(name, "#")
	return []string{archiveVersion.get().ReplaceAllString(name, "")}
}

func readRequirements(text string) (names []string, _ error) {
	// pip-compile indents the hashes and notes that belong to a requirement.
	for entry := range strings.Lines(strings.NewReplacer("\n    #", " #", "\n    --", " --").Replace(text)) {
		_, via, isNoted := strings.Cut(entry, "# via")
		if !isNoted || anyof.Part(via, "-r ", "pyproject", "setup.") {
			names = append(names, requirementName(entry)...)
		}
	}
	return names, nil
}

func readSetupCfg(text string) (names []string, _ error) {
	section, key := "", ""
	for line := range strings.Lines(text) {
		switch value := strings.TrimSpace(line); {
		case value == "" || anyof.Prefix(value, "#", ";"):
		case line[0] == '[':
			section = value
		default:
			if line[0] != ' ' && line[0] != '\t' {
				key, value, _ = strings.Cut(value, "=")
			}
			if section == "[options.extras_require]" || section == "[options]" && anyof.Prefix(key, "install_requires", "tests_require") {
				names = append(names, requirementName(value)...)
			}
		}
	}
	return names, nil
}

// readSetupPy takes the strings from each list that is named for requirements, but for the keys of its tables.
func readSetupPy(text string) (names []string, _ error) {
	text = hashComment.get().ReplaceAllString(text, "")
	for {
		start := requirementList.get().FindStringIndex(text)
		if start == nil {
			return names, nil
		}
		end := closingBracket(text, start[1]-1)
		for _, item := range stringOrKey.get().FindAllString(text[start[1]:end], -1) {
			if !strings.HasSuffix(item, ":") {
				names = append(names, requirementName(item[1:len(item)-1])...)
			}
		}
		text = text[end:]
	}
}
