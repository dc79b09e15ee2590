// Package cache keeps byte strings between runs. Any number of processes may share one folder.
// Nothing here fails: an entry that is lost, damaged or cannot be written is a miss.
package cache

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"time"
)

const (
	// Each shard keeps its own share of the limit, so a run trims only those that it wrote to.
	shards       = 64
	defaultLimit = 512 << 20
	diskBlock    = 4 << 10
	// An entry's time of last use is refreshed no more often than this.
	useResolution = time.Hour
)

var entryName = regexp.MustCompile(`^[0-9a-f]{64}(\.\d+)?$`)

// A Key is the digest of all that an entry depends on.
type Key [sha256.Size]byte

// KeyOf digests a list of strings.
func KeyOf(parts ...string) Key {
	var all []byte
	for _, part := range parts {
		all = append(binary.AppendUvarint(all, uint64(len(part))), part...)
	}
	return sha256.Sum256(all)
}

func (k Key) String() string { return hex.EncodeToString(k[:]) }

// A Cache is a folder of entries. A nil Cache holds nothing.
type Cache struct {
	dir     string
	limit   int64
	written sync.Map // the shards' folders
}

// Open returns the cache in dir, which need not exist.
func Open(dir string) *Cache { return &Cache{dir: dir, limit: defaultLimit} }

// Default returns the user's cache, or nil if they have switched it off or have no place for one.
func Default() *Cache {
	if dir := os.Getenv("SHUTDOWNLINT_CACHE"); dir == "off" {
		return nil
	} else if dir != "" {
		return Open(dir)
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return nil
	}
	return Open(filepath.Join(dir, "shutdownlint"))
}

func (c *Cache) path(key Key) string {
	return filepath.Join(c.dir, hex.EncodeToString([]byte{key[0] % shards}), key.String())
}

func checksum(key Key, data []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(key[:]), crc32.IEEETable, data)
}

// Get returns what was put under the key.
func (c *Cache) Get(key Key) ([]byte, bool) {
	if c == nil {
		return nil, false
	}
	path := c.path(key)
	entry, err := os.ReadFile(path)
	if err != nil || len(entry) < crc32.Size || binary.BigEndian.Uint32(entry) != checksum(key, entry[crc32.Size:]) {
		return nil, false
	}
	if info, err := os.Stat(path); err == nil && time.Since(info.ModTime()) > useResolution {
		_ = os.Chtimes(path, time.Time{}, time.Now())
	}
	return entry[crc32.Size:], true
}

// Put stores data under the key.
func (c *Cache) Put(key Key, data []byte) {
	if c == nil {
		return
	}
	path := c.path(key)
	shard := filepath.Dir(path)
	if os.MkdirAll(shard, 0o777) != nil {
		return
	}
	c.written.Store(shard, true)
	temp, err := os.CreateTemp(shard, key.String()+".")
	if err != nil {
		return
	}
	_, err = temp.Write(append(binary.BigEndian.AppendUint32(nil, checksum(key, data)), data...))
	if cmp.Or(err, temp.Close()) != nil || os.Rename(temp.Name(), path) != nil {
		_ = os.Remove(temp.Name())
	}
}

// Trim removes the entries that were used longest ago until the cache is within its limit.
func (c *Cache) Trim() {
	if c == nil {
		return
	}
	for shard := range c.written.Range {
		trimShard(shard.(string), c.limit/shards)
	}
	c.written.Clear()
}

func trimShard(dir string, room int64) {
	entries, _ := os.ReadDir(dir)
	var infos []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && entryName.MatchString(entry.Name()) {
			infos = append(infos, info)
		}
	}
	slices.SortFunc(infos, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, info := range infos {
		if room -= info.Size() + diskBlock; room < 0 {
			_ = os.Remove(filepath.Join(dir, info.Name()))
		}
	}
}
