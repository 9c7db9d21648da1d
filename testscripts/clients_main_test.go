//go:build linux

package testscripts

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

const (
	// clientsVariable names the folder in which testdata/clients/package.json was installed.
	clientsVariable = "PLANHOOKS_CLIENTS"
	// outerNetVariable names the network namespace that the test has left.
	outerNetVariable = "PLANHOOKS_OUTER_NET"
)

// TestClients runs the real coding agents against scripted models. They run one
// at a time, so that none is slowed into a hook's time limit by the others.
func TestClients(t *testing.T) {
	folder := os.Getenv(clientsVariable)
	if folder == "" {
		t.Skipf("%s is not set, so no real client is run; see docs/clients.md", clientsVariable)
	}
	if !filepath.IsAbs(folder) {
		t.Fatalf("%s is %q; give an absolute path", clientsVariable, folder)
	}
	namespace, err := os.Readlink("/proc/self/ns/net")
	must(t, err)
	if outer := os.Getenv(outerNetVariable); outer == "" || outer == namespace {
		rerunWithoutNetwork(t, namespace)
		return
	}
	must(t, raiseLoopback())

	t.Run("claude", testClaudeCode)
	for _, host := range otherHosts() {
		t.Run(host.name, host.test)
	}
}

// rerunWithoutNetwork runs this test again in a new network namespace, which
// the mock models and the clients then share.
func rerunWithoutNetwork(t *testing.T, namespace string) {
	self, err := os.Executable()
	must(t, err)
	_, subtests, _ := strings.Cut(flag.Lookup("test.run").Value.String(), "/")
	command := exec.CommandContext(t.Context(), "unshare", "--map-root-user", "--net", "--pid", "--mount-proc", "--kill-child",
		self, "-test.run=^"+t.Name()+"$/"+subtests, fmt.Sprint("-test.v=", testing.Verbose()))
	command.Env = append(os.Environ(), outerNetVariable+"="+namespace)
	command.Stdout, command.Stderr = t.Output(), t.Output()
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	if err := command.Run(); err != nil {
		t.Fatalf("the run under unshare failed: %v", err)
	}
}

// raiseLoopback is needed because a new namespace starts with its loopback down.
func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
