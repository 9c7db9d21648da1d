package scaffold

import (
	"fmt"
	"reflect"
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

// decode gives each value by section, table and key, in lower case as planhooks reads them.
func (m manifest) decode() (map[[3]string]any, error) {
	var document map[string]map[string]map[string]any
	_, err := toml.Decode(files.Text([]byte(m)), &document)
	values := map[[3]string]any{}
	for section, tables := range document {
		for name, table := range tables {
			for key, value := range table {
				values[[3]string{strings.ToLower(section), strings.ToLower(name), strings.ToLower(key)}] = value
			}
		}
	}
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
