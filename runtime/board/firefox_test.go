package board

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// firefoxSettings keep the browser off the network. Those that it recommends for automation would let local files read each other.
const firefoxSettings = `user_pref("marionette.port", 0);
user_pref("remote.prefs.recommended", false);
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("browser.aboutwelcome.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
`

// firefox is a headless Firefox, driven through its own protocol, Marionette: JSON messages, each after its length and a colon.
type firefox struct {
	*testing.T
	connection net.Conn
	replies    *bufio.Reader
}

func startFirefox(t *testing.T) firefox {
	program, err := exec.LookPath("firefox-esr")
	if err != nil {
		t.Skip("needs firefox-esr on PATH")
	}
	f, profile := firefox{T: t}, t.TempDir()
	f.must(os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxSettings), 0o600))
	browser := exec.Command(program, "--headless", "--marionette", "--no-remote", "--profile", profile, "about:blank")
	browser.Env = append(os.Environ(), "HOME="+profile)
	f.must(browser.Start())
	t.Cleanup(func() {
		if f.connection == nil || f.call("Marionette:Quit", struct{}{}, nil) != nil {
			_ = browser.Process.Kill()
		}
		_ = browser.Wait()
	})
	var port []byte
	for deadline := time.Now().Add(2 * time.Minute); len(port) == 0; time.Sleep(50 * time.Millisecond) {
		if port, err = os.ReadFile(filepath.Join(profile, "MarionetteActivePort")); time.Now().After(deadline) {
			t.Fatal("Firefox did not start:", err)
		}
	}
	f.connection, err = net.Dial("tcp", "127.0.0.1:"+string(port))
	f.must(err)
	f.must(f.connection.SetDeadline(time.Now().Add(8 * time.Minute)))
	f.replies = bufio.NewReader(f.connection)
	f.must(f.receive(new(any))) // its greeting
	f.must(f.call("WebDriver:NewSession", struct{}{}, nil))
	return f
}

func (f firefox) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f firefox) receive(message any) error {
	var size int64
	if _, err := fmt.Fscanf(f.replies, "%d:", &size); err != nil {
		return err
	}
	data, err := io.ReadAll(io.LimitReader(f.replies, size))
	return errors.Join(err, json.Unmarshal(data, message))
}

func (f firefox) call(command string, parameters, result any) error {
	request, _ := json.Marshal([]any{0, 1, command, parameters}) // it is plain data
	if _, err := fmt.Fprintf(f.connection, "%d:%s", len(request), request); err != nil {
		return err
	}
	var failure struct{ Message string }
	if err := f.receive(&[]any{nil, nil, &failure, result}); err != nil || failure.Message == "" {
		return err
	}
	return errors.New(failure.Message)
}

// visit also makes sure that local files are kept apart, as they are for users.
func (f firefox) visit(path string) {
	f.must(f.call("WebDriver:Navigate", map[string]string{"url": urlOf(path)}, nil))
	f.must(os.WriteFile(filepath.Join(filepath.Dir(path), "other.html"), []byte("<p>Another file"), 0o600))
	waitFor(f, f.evaluate, `(window.framed ??= Object.assign(document.body.appendChild(document.createElement('iframe')),
		{ src: 'other.html' })).contentDocument === null`)
}

func (f firefox) evaluate(expression string) (string, error) {
	var result struct{ Value string }
	err := f.call("WebDriver:ExecuteScript", map[string]any{"script": "return " + expression, "args": []any{}}, &result)
	return result.Value, err
}
