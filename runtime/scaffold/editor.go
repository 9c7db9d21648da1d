package scaffold

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"planhooks/runtime/config"
	"planhooks/runtime/engine"
	"planhooks/runtime/workspace"
	"planhooks/stdlib"
	"planhooks/stdlib/files"
)

const (
	annotationsPath = ".planhooks/api.lua"
	schemaPath      = ".planhooks/schema.json"

	annotationsMark = "The Lua API of planhooks"
	schemaMark      = `"` + config.FileName + `"`
)

//go:embed template/luarc.json
var luarc string

// NeedsEditorHelp reports whether the repo has a script to edit, or has had the help before.
func NeedsEditorHelp(w *workspace.Workspace) bool {
	hasScript := func(rule *config.Rule) bool { return rule.Script != "" && rule.Origin("script") != config.UserLayer }
	return slices.ContainsFunc(w.Config.Rules, hasScript) || exists(w.FS, schemaPath)
}

// EditorHelp brings the Lua annotations and the manifest's schema up to date, and
// sets lua-language-server up unless the repo does.
func EditorHelp(ctx context.Context, w *workspace.Workspace) ([]string, error) {
	schema, err := manifestSchema(ctx, w)
	if err != nil {
		return nil, err
	}
	text, err := json.MarshalIndent(schema, "", "  ")
	if err != nil {
		return nil, err
	}
	var help []file
	if mayReplace(w, annotationsPath, annotationsMark) {
		help = append(help, file{annotationsPath, stdlib.Annotations()})
	}
	if mayReplace(w, schemaPath, schemaMark) {
		help = append(help, file{schemaPath, string(text) + "\n"})
	}
	if !w.Disk.IsLink(".luarc.json") && !exists(w.FS, ".luarc.json") && !exists(w.FS, ".luarc.jsonc") {
		help = append(help, file{".luarc.json", luarc})
	}
	return put(w, help)
}

// mayReplace reports whether a path is free, or holds a file with the mark of one that planhooks wrote.
func mayReplace(w *workspace.Workspace, path, mark string) bool {
	text, err := files.ReadText(w.FS, path)
	return !w.Disk.IsLink(path) && (errors.Is(err, fs.ErrNotExist) || strings.Contains(text, mark))
}

type object = map[string]any

func manifestSchema(ctx context.Context, w *workspace.Workspace) (object, error) {
	rule := object{"$ref": "#/definitions/rule"}
	hasOwnText := object{"anyOf": []object{required("script"), required("message"), required("run")}}
	builtins := object{}
	for _, name := range config.BuiltinNames() {
		declared, err := engine.Inspect(ctx, w, config.Default(name))
		if err != nil {
			return nil, err
		}
		options := object{}
		for option, value := range declared.Options {
			options[option] = typeSchema(value)
		}
		// An ejected copy may declare other options.
		builtin := object{"properties": object{"options": closed(options)}}
		builtins[name] = object{"description": declared.Description, "allOf": []object{rule}, "anyOf": []object{builtin, hasOwnText}}
	}
	ruleTable := tableSchema(config.RuleKeys)
	ruleTable["not"] = object{"anyOf": []object{required("script", "message"), required("script", "run")}}
	schema := closed(object{
		config.IncludeKey: keySchema(config.Include),
		"plans":           tableSchema(config.PlanKeys),
		"rules": object{
			"description": "The built-in rules by name, and your own.", "type": "object", "properties": builtins,
			"additionalProperties": rule,
		},
		"gates": object{
			"description": "Changes to the hard gates, and new ones.", "type": "object",
			"additionalProperties": tableSchema(config.GateKeys),
		},
		"presets": object{
			"description": "The sets of rules that init can switch on.", "type": "object",
			"additionalProperties": tableSchema(config.PresetKeys),
		},
	})
	// A table of your own must be whole, unless it may amend an included one.
	exempt := object{}
	for name := range builtins {
		exempt[name] = true
	}
	schema["anyOf"] = []object{
		required(config.IncludeKey),
		{"properties": object{"rules": object{"properties": exempt, "additionalProperties": object{"allOf": []object{hasOwnText, required("on")}}}}},
	}
	schema["$schema"], schema["title"] = "http://json-schema.org/draft-07/schema#", config.FileName
	schema["definitions"] = object{"rule": ruleTable}
	return schema, nil
}

func tableSchema[T any](keys []config.Key[T]) object {
	properties := object{}
	for _, key := range keys {
		properties[key.Name] = keySchema(key)
	}
	return closed(properties)
}

func keySchema[T any](key config.Key[T]) object {
	schema := object{"type": "string"}
	if key.Choices != nil {
		schema["enum"] = key.Choices
	}
	switch key.Field(new(T)).(type) {
	case *[]string, *config.Argv:
		schema = object{"anyOf": []object{schema, {"type": "array", "items": schema}}}
	case *float64:
		schema = object{"type": "number", "exclusiveMinimum": 0}
	case **int:
		schema = object{"type": "integer", "minimum": 0}
	case *map[string]any:
		schema = object{"type": "object"}
	case *bool:
		schema = object{"type": "boolean"}
	case *config.Switches:
		schema = object{"type": "object", "additionalProperties": schema}
	case *config.Programs:
		schema = object{"type": "object", "additionalProperties": tableSchema(config.ProgramKeys)}
	}
	schema["description"] = key.Doc
	return schema
}

// typeSchema takes the type of an option from its value. It leaves the value
// out, since the environment may have set it.
func typeSchema(value any) object {
	switch value.(type) {
	case bool:
		return object{"type": "boolean"}
	case string:
		return object{"type": "string"}
	case float64:
		return object{"type": "number"}
	case map[string]any:
		return object{"type": "object"}
	}
	return object{"type": []string{"array", "object"}} // Lua's {} may stand for either
}

func closed(properties object) object {
	return object{"type": "object", "properties": properties, "additionalProperties": false}
}

func required(keys ...string) object { return object{"required": keys} }
