package risk

import (
	"slices"
	"strings"
	"testing"
)

// namesOf writes hits as testdata/dependencies.txt does.
func namesOf(hits []Hit) (names []string) {
	for _, hit := range hits {
		names = append(names, map[string]string{Block: "!"}[hit.Mode]+hit.Name)
	}
	return names
}

func TestDependencies(t *testing.T) {
	for _, c := range readCases(t, "dependencies.txt") {
		if got := namesOf(scanWith(t, nil, c.commit)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.title, got, c.want)
		}
	}
}

func TestDependencyOverrides(t *testing.T) {
	c := parseCommit("@ package.json\n  {\"dependencies\": {\n+ \"@shop/ui\": \"1\",\n+ \"stripe\": \"1\",\n+ \"zod\": \"3\"\n  }}")
	if got, want := scanWith(t, nil, c)[1], (Hit{"external-provider", Block, "package.json", 3, "new dependency stripe", "stripe"}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	for want, override := range map[string]Gate{
		"@shop/ui stripe zod":    {Mode: Warn},
		"!stripe zod":            {Dependencies: []string{Inherit, "!@shop/*"}},
		"@shop/ui !stripe !zod":  {Dependencies: []string{Inherit, "Zod"}},
		"!@shop/ui !stripe !zod": {Dependencies: []string{"**"}},
		"!stripe":                {WarnDependencies: []string{}},
		"":                       {Exclude: []string{"package.json"}},
	} {
		override.Name = "external-provider"
		if got := strings.Join(namesOf(scanWith(t, []Gate{override}, c)), " "); got != want {
			t.Errorf("%+v: got %q, want %q", override, got, want)
		}
	}
}

func TestProviders(t *testing.T) {
	for want, names := range map[bool]string{
		true: "dj-stripe @aws-sdk/client-ses google-cloud-storage google.golang.org/api Azure.Storage.Blobs slack_sdk @sentry/nextjs " +
			"square @anthropic-ai/sdk langchain-openai mailgun.js github.com/google/go-github/v60 laravel/cashier",
		false: "pinstripe types-boto3 boto3-stubs @types/aws-lambda least-square github.com/cloudflare/circl github.com/gorilla/mux " +
			"github.com/segmentio/ksuid google.golang.org/protobuf github.com/bwmarrin/snowflake requests react",
	} {
		for name := range strings.FieldsSeq(names) {
			if isProvider(name) != want {
				t.Errorf("isProvider(%q) = %v", name, !want)
			}
		}
	}
	for entry := range providerWords() {
		if entry != strings.ToLower(entry) || strings.Count(entry, "-") >= longestProvider || strings.ContainsAny(entry, "_./@") {
			t.Errorf("no name can match the entry %q", entry)
		}
	}
}
