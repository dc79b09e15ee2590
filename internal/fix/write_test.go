//go:build unix

package fix

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

var (
	oldContent = bytes.Repeat([]byte("old\n"), 50_000)
	newContent = bytes.Repeat([]byte("new text\n"), 50_000)
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newChange(t *testing.T) Change {
	c := Change{File: filepath.Join(t.TempDir(), "a.go"), Old: oldContent, New: newContent}
	must(t, os.WriteFile(c.File, c.Old, 0o644))
	return c
}

func expectOnly(t *testing.T, file string, want []byte) {
	t.Helper()
	got, err := os.ReadFile(file)
	must(t, err)
	entries, err := os.ReadDir(filepath.Dir(file))
	must(t, err)
	if !bytes.Equal(got, want) || len(entries) != 1 {
		t.Errorf("the file has %d bytes, want %d; the folder has %v", len(got), len(want), entries)
	}
}

func TestFileChangedSinceItWasRead(t *testing.T) {
	c := newChange(t)
	must(t, os.WriteFile(c.File, []byte("the user's edit"), 0o644))
	if err := c.Write(); err == nil || !strings.Contains(err.Error(), "it changed") {
		t.Errorf("got %v", err)
	}
	expectOnly(t, c.File, []byte("the user's edit"))
}

// A limit on the size of files fails a write half-way, as a full disk does.
func TestFullDisk(t *testing.T) {
	c := newChange(t)
	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 100_000, Max: limit.Max}))
	err := c.Write()
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	if !errors.Is(err, syscall.EFBIG) {
		t.Errorf("got %v", err)
	}
	expectOnly(t, c.File, oldContent)
}

// The test runs itself again, as a process that rewrites one file until it is killed.
func TestKillInMidWrite(t *testing.T) {
	if file := os.Getenv("REWRITE_FOR_EVER"); file != "" {
		for c := (Change{File: file, Old: oldContent, New: newContent}); ; c.Old, c.New = c.New, c.Old {
			must(t, c.Write())
		}
	}
	for range 5 {
		c := newChange(t)
		isNew := func() bool {
			content, err := os.ReadFile(c.File)
			if !bytes.Equal(content, oldContent) && !bytes.Equal(content, newContent) {
				t.Fatalf("the file has %d bytes, and is neither old nor new: %v", len(content), err)
			}
			return bytes.Equal(content, newContent)
		}
		writer := exec.CommandContext(t.Context(), os.Args[0], "-test.run=TestKillInMidWrite")
		writer.Env = append(os.Environ(), "REWRITE_FOR_EVER="+c.File)
		must(t, writer.Start())
		for deadline := time.Now().Add(time.Minute); !isNew(); {
			if time.Now().After(deadline) {
				t.Fatal("the writer does not write")
			}
		}
		must(t, writer.Process.Kill())
		_ = writer.Wait()
		isNew()
	}
}
