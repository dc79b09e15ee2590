package config

import (
	"bytes"
	"encoding/json"
	"flag"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/shutdownlint/shutdownlint/analyzers"
	"github.com/shutdownlint/shutdownlint/internal/catalog"
	"github.com/shutdownlint/shutdownlint/internal/finding"
	"github.com/shutdownlint/shutdownlint/internal/ruledoc"
	"github.com/shutdownlint/shutdownlint/internal/ruleset"
)

var update = flag.Bool("update", false, "write the JSON Schema anew")

const schemaFile = "../../docs/shutdownlint.schema.json"

type object = map[string]any

func record(description string, properties object, required ...string) object {
	schema := object{"description": description, "type": []string{"object", "null"}, "properties": properties, "additionalProperties": false}
	if len(required) > 0 {
		schema["required"] = required
	}
	return schema
}

func oneOrMore(description string, item object) object {
	return object{"description": description, "anyOf": []object{{"type": []string{"array", "null"}, "items": item}, item}}
}

func reference(name string) object { return object{"$ref": "#/definitions/" + name} }

func ruleSchemas() object {
	rules := object{}
	for _, rule := range analyzers.All() {
		options := object{"level": reference("level")}
		rule.Flags.VisitAll(func(option *flag.Flag) {
			_, usage := flag.UnquoteUsage(option)
			if options[option.Name] = oneOrMore(usage, object{"type": "string"}); option.DefValue == "true" || option.DefValue == "false" {
				options[option.Name] = object{"description": usage, "type": "boolean"}
			}
		})
		rules[rule.Name] = record(ruledoc.Summary(rule), options)
	}
	return rules
}

func schema() (whole, properties object) {
	var effects []object
	for _, name := range catalog.EffectNames() {
		effects = append(effects, object{"const": name, "description": catalog.Effects[name]})
	}
	text, switched := object{"type": "string"}, object{"anyOf": []object{reference("rule"), {"const": ruleset.All}}}
	properties = object{
		"version": object{"description": "the version of this format", "enum": []int{Version}},
		"enable":  oneOrMore("rules to switch on", switched),
		"disable": oneOrMore("rules to switch off", switched),
		"rules":   record("each rule's level and options", ruleSchemas()),
		"exclude": oneOrMore("files whose findings are not reported", object{"anyOf": []object{text, record("an exclusion", object{
			"paths": oneOrMore("patterns, relative to this file", text),
			"rules": oneOrMore("the rules that it holds for; all if left out", reference("rule")),
		}, "paths")}}),
		"baseline": object{"description": "the file that -write-baseline made, relative to this one", "type": []string{"string", "null"}},
		"models": oneOrMore("what functions of dependencies do", record("a model", object{
			"func":   object{"description": "import/path.Func or import/path.Type.Method", "type": "string"},
			"effect": oneOrMore("what a call does", reference("effect")),
		}, "func", "effect")),
	}
	whole = record("shutdownlint's configuration, "+Name, properties)
	whole["$schema"] = "http://json-schema.org/draft-07/schema#"
	whole["definitions"] = object{"rule": object{"enum": catalog.Names()}, "level": object{"enum": finding.Levels}, "effect": object{"oneOf": effects}}
	return whole, properties
}

func TestSchemaIsCurrent(t *testing.T) {
	whole, properties := schema()
	if got := slices.Sorted(maps.Keys(properties)); !slices.Equal(got, slices.Sorted(slices.Values(topKeys))) {
		t.Errorf("the schema has the keys %v, and the file %v", got, topKeys)
	}
	want, err := json.MarshalIndent(whole, "", "  ")
	if want = append(want, '\n'); err == nil && *update {
		err = os.WriteFile(schemaFile, want, 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile(schemaFile); err != nil || !bytes.Equal(got, want) {
		t.Error("the JSON Schema is missing or stale; run `make docs`")
	}
}
