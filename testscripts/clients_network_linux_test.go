package testscripts

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// outerNetVariable names the network namespace that the test has left.
const outerNetVariable = "PLANHOOKS_OUTER_NET"

// withLoopbackOnly runs the body of a top-level test where no other network exists.
func withLoopbackOnly(t *testing.T, body func()) {
	namespace, err := os.Readlink("/proc/self/ns/net")
	must(t, err)
	if outer := os.Getenv(outerNetVariable); outer == "" || outer == namespace {
		rerunWithoutNetwork(t, namespace)
		return
	}
	must(t, raiseLoopback())
	body()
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
