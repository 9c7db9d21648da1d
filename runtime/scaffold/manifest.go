package scaffold

import (
	"fmt"
	"iter"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"

	"planhooks/runtime/config"
	"planhooks/stdlib/files"
)

// schemaLine opens a manifest, and points editors to its schema.
const schemaLine = "#:schema ./" + schemaPath + "\n"

const byteOrderMark = "\uFEFF"

// manifest is planhooks.toml as it lies on disk. Its edits only ever insert text.
type manifest string

// withSchema adds the schema's line if there is none.
func (m manifest) withSchema() manifest {
	if strings.Contains(string(m), "#:schema") {
		return m
	}
	return m.insert(len(m)-len(strings.TrimPrefix(string(m), byteOrderMark)), schemaLine)
}

// withEntry adds a table at the end.
func (m manifest) withEntry(entry string) (manifest, error) {
	m = m.withSchema().appended(entry)
	if _, err := m.decode(); err != nil {
		return "", fmt.Errorf("cannot add a table to %s, so nothing was written: %w", config.FileName, err)
	}
	return m, nil
}

// withScript sets a rule's script. It tries each line that looks like the rule's
// table, in any of TOML's ways to write one, and takes the edit that changes nothing else.
func (m manifest) withScript(name, script string) (manifest, error) {
	before, err := m.decode()
	if err != nil {
		return "", err
	}
	pair := fmt.Sprintf("script = %q", script)
	var tries []manifest
	start, bare := 0, strings.NewReplacer(" ", "", "\t", "", `"`, "", "'", "", byteOrderMark, "")
	for line := range strings.Lines(string(m)) {
		key := bare.Replace(strings.ToLower(line))
		switch section := key[:len(key)-len(strings.TrimPrefix(key, "rules."))]; {
		case strings.HasPrefix(key, "[rules."+name+"]"):
			tries = append(tries, m.insertLine(start+len(line), pair))
		case strings.HasPrefix(key, section+name+"={"):
			brace := start + strings.Index(line, "{") + 1
			tries = append(tries, m.insert(brace, " "+pair+" "), m.insert(brace, " "+pair+","))
		case strings.HasPrefix(key, section+name+"."):
			tries = append(tries, m.insertLine(start, section+name+"."+pair))
		}
		start += len(line)
	}
	for _, try := range append(tries, m.appended("[rules."+name+"]\n"+pair+"\n")) {
		after, err := try.decode()
		if key := [3]string{"rules", name, "script"}; err == nil && after[key] == script {
			if delete(after, key); reflect.DeepEqual(before, after) {
				return try, nil
			}
		}
	}
	return "", fmt.Errorf("cannot set the script of %s in %s; write its entry as [rules.%[1]s] and try again", name, config.FileName)
}

// withInclude adds a manifest at the end of the list include. Like withScript, it takes the edit that changes nothing else.
func (m manifest) withInclude(name string) (manifest, error) {
	want, err := m.decode()
	if err != nil {
		return "", fmt.Errorf("mend %s first; nothing was written: %w", config.FileName, err)
	}
	key, quoted := [3]string{config.IncludeKey}, strconv.Quote(name)
	names, isList := want[key].([]any)
	if !isList && want[key] != nil {
		names = []any{want[key]}
	}
	hasList := want[key] != nil
	want[key] = append(names, name)
	for try := range m.includeEdits(quoted, hasList) {
		if got, err := try.decode(); err == nil && reflect.DeepEqual(got, want) {
			return try, nil
		}
	}
	return "", fmt.Errorf("cannot edit %s; add %s to its list include, and try again", config.FileName, quoted)
}

// includeEdits gives the ways to add an item that may suit the manifest, the tidiest first.
func (m manifest) includeEdits(item string, hasList bool) iter.Seq[manifest] {
	return func(yield func(manifest) bool) {
		start := regexp.MustCompile(`(?im)^\x{FEFF}?[ \t]*["']?include["']?[ \t]*=[ \t]*`).FindStringIndex(string(m))
		if !hasList || start == nil {
			// After the comments that open the file, but not between a table and its own.
			opening := regexp.MustCompile(`\A\x{FEFF}?(?:(?:#.*\n)+\r?\n|#:schema.*\n)?`).FindString(string(m))
			line := config.IncludeKey + " = [" + item + "]\n"
			if len(opening) < len(m) {
				line += "\n"
			}
			yield(m.insert(len(opening), line))
			return
		}
		// The last item, or the bracket of an empty list, ends at one of these.
		for at := start[1] + 1; at <= len(m); at++ {
			if last := m[at-1]; last != '"' && last != '\'' && last != '[' {
				continue
			}
			if !yield(m.insert(at, ", "+item)) || !yield(m.insert(at, item)) || !yield(m.insert(at, ", "+item+"]").insert(start[1], "[")) {
				return
			}
		}
	}
}

// decode gives each value by section, table and key, in lower case as planhooks reads them.
func (m manifest) decode() (map[[3]string]any, error) {
	var document map[string]any
	_, err := toml.Decode(files.Text([]byte(m)), &document)
	values := map[[3]string]any{}
	var add func(key [3]string, depth int, value any)
	add = func(key [3]string, depth int, value any) {
		table, isTable := value.(map[string]any)
		if !isTable || depth == len(key) {
			values[key] = value
			return
		}
		for name, inner := range table {
			key[depth] = strings.ToLower(name)
			add(key, depth+1, inner)
		}
	}
	add([3]string{}, 0, document)
	return values, err
}

// appended adds a table after a blank line.
func (m manifest) appended(table string) manifest {
	if m != "" {
		table = "\n" + table
	}
	return m.insertLine(len(m), strings.TrimSuffix(table, "\n"))
}

func (m manifest) insertLine(at int, line string) manifest {
	if at > 0 && m[at-1] != '\n' {
		line = "\n" + line
	}
	return m.insert(at, line+"\n")
}

// insert writes text in the file's own line ends.
func (m manifest) insert(at int, text string) manifest {
	if strings.Contains(string(m), "\r\n") {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return m[:at] + manifest(text) + m[at:]
}
