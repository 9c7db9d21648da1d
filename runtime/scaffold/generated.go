package scaffold

import "strings"

// EditorFiles gives the files that EditorHelp writes, each with a test of whether planhooks wrote its text.
func EditorFiles() map[string]func(text string) bool {
	return map[string]func(string) bool{
		annotationsPath: func(text string) bool { return strings.Contains(text, annotationsMark) },
		schemaPath:      func(text string) bool { return strings.Contains(text, schemaMark) },
		".luarc.json":   func(text string) bool { return text == luarc },
	}
}
