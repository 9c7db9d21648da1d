package testscripts

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestRelease tries what .ci/release has put in $PLANHOOKS_DIST, and what others build from this repo. Nothing is fetched.
func TestRelease(t *testing.T) {
	dist := os.Getenv("PLANHOOKS_DIST")
	if dist == "" {
		t.Skip("needs a release build; .ci/smoke runs it")
	}
	source, err := filepath.Abs("..")
	must(t, err)
	goSettings := map[string]string{}
	must(t, json.Unmarshal(outputOf(t, "go", "env", "-json", "GOCACHE", "GOMODCACHE"), &goSettings))
	registry := serveNPM(t, dist)

	params := scriptParams()
	params.Dir, params.Cmds["action"] = "testdata/release", runAction
	setup := params.Setup
	params.Setup = func(env *testscript.Env) error {
		if err := setup(env); err != nil {
			return err
		}
		env.Vars = append(env.Vars, "DIST="+dist, "SOURCE="+source,
			"GOPROXY=off", "GOCACHE="+goSettings["GOCACHE"], "GOMODCACHE="+goSettings["GOMODCACHE"],
			"npm_config_registry="+registry, "npm_config_audit=false", "npm_config_fund=false", "npm_config_update_notifier=false")
		// Each script must install its own.
		return os.Remove(filepath.Join(env.Getenv("HOME"), "bin", "planhooks"))
	}
	testscript.Run(t, params)
}

// serveNPM is a registry that has only the packages in a folder.
func serveNPM(t *testing.T, dir string) (url string) {
	routes := http.NewServeMux()
	routes.Handle("/files/", http.StripPrefix("/files/", http.FileServer(http.Dir(dir))))
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	packages, _ := filepath.Glob(filepath.Join(dir, "*.tgz"))
	for _, file := range packages {
		var manifest map[string]any
		must(t, json.Unmarshal(outputOf(t, "tar", "-xzOf", file, "package/package.json"), &manifest))
		manifest["dist"] = map[string]any{"tarball": server.URL + "/files/" + filepath.Base(file)}
		name, version := manifest["name"].(string), manifest["version"].(string)
		listing := toJSON(map[string]any{"name": name, "dist-tags": map[string]any{"latest": version}, "versions": map[string]any{version: manifest}})
		routes.HandleFunc("/"+name, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(listing)) })
	}
	return server.URL
}

func outputOf(t *testing.T, argv ...string) []byte {
	output, err := exec.Command(argv[0], argv[1:]...).Output()
	if err != nil {
		t.Fatalf("%s: %v", strings.Join(argv, " "), err)
	}
	return output
}
