//go:build unix

package witness

import (
	"bufio"
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/shutdownlint/shutdownlint/e2e/internal/shell"
	"github.com/shutdownlint/shutdownlint/internal/bundle"
)

// cue is the line at which a fixture gets SIGTERM.
const cue = "reconcile started"

// A process is the world of one run of a fixture. The servers that envtest starts in it note their
// process ids, so that those left running can be counted and ended.
type process struct {
	shell.Shell
	patience time.Duration
}

func newProcess(t *testing.T, kubeconfig string, patience time.Duration) process {
	t.Helper()
	p := process{shell.Temp(t, map[string]string{"pids": ""}), patience}
	for _, server := range []string{"etcd", "kube-apiserver"} {
		binary, err := exec.LookPath(filepath.Join(os.Getenv("KUBEBUILDER_ASSETS"), server))
		if err != nil {
			t.Fatalf("KUBEBUILDER_ASSETS must name a folder with etcd and kube-apiserver; see `make test-apiserver`: %v", err)
		}
		wrapper := fmt.Sprintf("#!/bin/sh\necho $$ >> %q\nexec %q \"$@\"\n", filepath.Join(p.Dir, "pids"), binary)
		syscall.ForkLock.RLock() // a child forked meanwhile would hold the script open, and exec would refuse it
		err = os.WriteFile(filepath.Join(p.Dir, server), []byte(wrapper), 0o700)
		syscall.ForkLock.RUnlock()
		shell.Check(t, err)
	}
	p.Env = []string{
		"KUBEBUILDER_ASSETS=" + p.Dir, "TEST_ASSET_ETCD=" + p.Dir + "/etcd", "TEST_ASSET_KUBE_APISERVER=" + p.Dir + "/kube-apiserver",
		"KUBEBUILDER_CONTROLPLANE_START_TIMEOUT=3m", "KUBEBUILDER_CONTROLPLANE_STOP_TIMEOUT=" + patience.String(),
		"USE_EXISTING_CLUSTER=false", "KUBECONFIG=" + kubeconfig, "TMPDIR=" + p.Dir,
		"WITNESS_ID=" + strings.ToLower(rand.Text()), "WITNESS_PATIENCE=" + patience.String(),
	}
	t.Cleanup(func() { p.endServers(t) })
	return p
}

// run returns the program's output, and a last line on how it ended.
func (p process) run(t *testing.T, program string, args ...string) string {
	t.Helper()
	cmd := p.Command(t, program, args...)
	var stdout, stderr strings.Builder
	cmd.Stderr = &stderr
	cmd.WaitDelay = time.Second
	pipe, err := cmd.StdoutPipe()
	shell.Check(t, err)
	shell.Check(t, cmd.Start())

	deadline := time.AfterFunc(4*time.Minute, func() { _ = cmd.Process.Kill() })
	signalled := false
	for lines := bufio.NewScanner(pipe); lines.Scan(); {
		fmt.Fprintln(&stdout, lines.Text())
		if lines.Text() == cue && !signalled {
			signalled = true
			shell.Check(t, cmd.Process.Signal(syscall.SIGTERM))
			deadline.Reset(p.patience)
		}
	}
	_ = cmd.Wait() // ProcessState tells more
	if expired := !deadline.Stop(); expired && signalled {
		fmt.Fprintln(&stdout, "still running long after SIGTERM")
	}
	return fmt.Sprintf("%s%s%s, %d servers left\n", &stderr, &stdout, cmd.ProcessState, p.endServers(t))
}

// endServers kills the servers that still run, and counts them.
func (p process) endServers(t *testing.T) (left int) {
	t.Helper()
	for field := range strings.FieldsSeq(p.Read(t, "pids")) {
		pid, err := strconv.Atoi(field)
		shell.Check(t, err)
		if syscall.Kill(pid, syscall.SIGKILL) == nil {
			left++
		}
	}
	p.Write(t, map[string]string{"pids": ""})
	return left
}

// startControlPlane starts the API server of all fixtures that start none, and returns its kubeconfig.
func startControlPlane(t *testing.T, source *tree) string {
	t.Helper()
	kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
	p := newProcess(t, kubeconfig, source.patience)
	p.Env = append(p.Env, bundle.Select(scenes))
	if out, code := p.Try(t, source.executable, "control-plane"); code != 0 {
		t.Fatalf("the control plane did not start:\n%s", out.Stderr)
	}
	return kubeconfig
}
