package stdlib

import (
	"embed"
	"strings"
)

//go:embed api/*.lua
var annotations embed.FS

// Annotations joins the files of api/ into one, for lua-language-server.
func Annotations() string {
	var text strings.Builder
	text.WriteString("---@meta\n-- The Lua API of planhooks rules. An absent thing is nil; a failure raises.\n")
	names := []string{"rule"}
	for _, module := range Modules {
		names = append(names, module.Name)
	}
	for _, name := range names {
		data, _ := annotations.ReadFile("api/" + name + ".lua") // a test finds a missing one
		_, body, _ := strings.Cut(string(data), "\n")
		text.WriteString(body)
	}
	return text.String()
}
