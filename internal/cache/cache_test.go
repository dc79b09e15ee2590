package cache

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestKeyKeepsPartsApart(t *testing.T) {
	if KeyOf("ab", "c") == KeyOf("a", "bc") {
		t.Error("different lists have one key")
	}
}

func TestDamageIsAMiss(t *testing.T) {
	c, key, other := Open(t.TempDir()), KeyOf("key"), KeyOf("other")
	c.Put(key, []byte("content"))
	c.Put(other, []byte("another's"))
	if got, ok := c.Get(key); !ok || string(got) != "content" {
		t.Fatalf("got %q, %t", got, ok)
	}
	entry, err := os.ReadFile(c.path(key))
	must(t, err)
	misplaced, err := os.ReadFile(c.path(other))
	must(t, err)
	damaged := [][]byte{misplaced, make([]byte, len(entry))}
	for i := range entry {
		flipped := bytes.Clone(entry)
		flipped[i] ^= 1
		damaged = append(damaged, entry[:i], flipped)
	}
	for _, content := range damaged {
		must(t, os.WriteFile(c.path(key), content, 0o666))
		if got, ok := c.Get(key); ok {
			t.Errorf("the entry %q gave %q", content, got)
		}
	}
}

func TestUnusableCacheHoldsNothing(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(file, nil, 0o666))
	t.Setenv("SHUTDOWNLINT_CACHE", "off")
	for _, c := range []*Cache{Open(file), Default()} {
		c.Put(KeyOf("key"), []byte("content"))
		c.Trim()
		if _, ok := c.Get(KeyOf("key")); ok {
			t.Errorf("%v holds an entry", c)
		}
	}
}

func TestTrimKeepsWhatWasUsedLast(t *testing.T) {
	c := Open(t.TempDir())
	c.limit = shards * 3 * diskBlock
	used, old := KeyOf("0"), time.Now().Add(-24*time.Hour)
	for i := range 1000 {
		key := KeyOf(strconv.Itoa(i))
		c.Put(key, make([]byte, 1000))
		must(t, os.Chtimes(c.path(key), old, old.Add(time.Duration(i)*time.Second)))
	}
	foreign := filepath.Join(filepath.Dir(c.path(used)), "notes.txt")
	must(t, os.WriteFile(foreign, nil, 0o666))
	must(t, os.Chtimes(foreign, old, old))
	c.Get(used)
	c.Trim()

	var size int64
	must(t, filepath.Walk(c.dir, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			size += info.Size()
		}
		return err
	}))
	if _, ok := c.Get(used); !ok || size > c.limit {
		t.Errorf("kept the entry in use: %t; %d bytes for a limit of %d", ok, size, c.limit)
	}
	_, err := os.Stat(foreign)
	must(t, err)
}

func TestSharing(t *testing.T) {
	dir, key := t.TempDir(), KeyOf("key")
	content := bytes.Repeat([]byte("content"), 10_000)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			c := Open(dir)
			for range 50 {
				c.Put(key, content)
				c.Trim()
				if got, _ := c.Get(key); !bytes.Equal(got, content) {
					t.Errorf("got %d bytes of %d", len(got), len(content))
				}
			}
		})
	}
	group.Wait()
}
