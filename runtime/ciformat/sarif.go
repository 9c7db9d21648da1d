package ciformat

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
)

// SARIF gives a log in SARIF 2.1.0, to be written as JSON. GitHub refuses a result
// that has no location, so one that is about no file gets the manifest's path.
func SARIF(annotations []Annotation, version, manifest string) any {
	type object = map[string]any
	var names []string
	rules, results := []object{}, []object{}
	for _, a := range annotations {
		if !slices.Contains(names, a.Rule) {
			names, rules = append(names, a.Rule), append(rules, object{"id": a.Rule})
		}
		// A colon would make the start of the path a scheme.
		uri := strings.ReplaceAll((&url.URL{Path: cmp.Or(a.Place.Path, manifest)}).EscapedPath(), ":", "%3A")
		location := object{"artifactLocation": object{"uri": uri, "uriBaseId": "%SRCROOT%"}}
		if a.Place.Line > 0 {
			location["region"] = object{"startLine": a.Place.Line}
		}
		results = append(results, object{
			"ruleId":    a.Rule,
			"level":     a.level("note"),
			"message":   object{"text": sarifText(a.Text)},
			"locations": []object{{"physicalLocation": location}},
		})
	}
	return object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":    object{"driver": object{"name": "planhooks", "version": version, "rules": rules}},
			"results": results,
		}},
	}
}

// sarifText keeps text from being read as a link, "[text](target)", or as a placeholder, "{0}".
func sarifText(text string) string {
	return strings.NewReplacer("](", "] (", "{", "{{", "}", "}}").Replace(text)
}
