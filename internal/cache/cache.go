// Package cache keeps modules and their machine code between runs. wazero writes the latter itself, but checks only
// part of what it reads and never deletes. So an entry is a folder, which appears whole and with a checksum.
package cache

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/tetratelabs/wazero"
)

// A Cache is a folder that any number of processes may share.
type Cache struct {
	dir   string
	limit int64 // in bytes
}

const (
	setting     = "IRWASM_CACHE"
	defaultSize = 512 << 20
	sumFile     = "sum"
)

// Open returns the user's cache. If there is to be none it returns nil, which keeps nothing.
func Open() *Cache {
	dir := os.Getenv(setting)
	if dir == "off" || engineVersion() == "" {
		return nil
	}
	if dir == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return nil
		}
		dir = filepath.Join(user, "irwasm", "code")
	}
	if os.MkdirAll(dir, 0o700) != nil {
		return nil
	}
	// Whoever can write there can run code as this user. Only the owner can set the mode, even to what it is.
	info, err := os.Stat(dir)
	if err != nil || info.Mode()&0o022 != 0 && runtime.GOOS != "windows" || os.Chmod(dir, info.Mode()) != nil {
		return nil
	}
	return &Cache{dir, defaultSize}
}

// engineVersion is empty unless wazero comes from the module cache, and so cannot have been edited.
// Test binaries have no list of their modules, so this reads the path of a source file.
func engineVersion() string {
	pc := reflect.ValueOf(wazero.NewRuntime).Pointer()
	file, _ := runtime.FuncForPC(pc).FileLine(pc)
	_, version, _ := strings.Cut(path.Base(path.Dir(file)), "@")
	return version
}

// Use calls compile with the folder for a source and its settings: a sound one from an earlier call, if there is one.
// If not, or if compile fails with that, it gets an empty one to fill. If there can be no folder, its name is "".
func (c *Cache) Use(source []byte, settings any, compile func(folder string, filled bool) error) error {
	if c == nil {
		return compile("", false)
	}
	key := sha256.New()
	fmt.Fprintln(key, engineVersion(), runtime.GOARCH, settings)
	key.Write(source)
	name := hex.EncodeToString(key.Sum(nil))
	entry := filepath.Join(c.dir, name)

	stored, err := os.ReadFile(filepath.Join(entry, sumFile))
	if err == nil && string(stored) == checksum(entry) && compile(entry, true) == nil {
		_ = os.Chtimes(entry, time.Now(), time.Now())
		return nil
	}
	fresh, err := os.MkdirTemp(c.dir, name)
	if err != nil {
		return compile("", false)
	}
	defer func() { _ = os.RemoveAll(fresh) }()
	if err := compile(fresh, false); err != nil {
		return err
	}
	// The work is done, so a failure from here on costs only time.
	err = os.WriteFile(filepath.Join(fresh, sumFile), []byte(checksum(fresh)), 0o600)
	if err == nil && os.RemoveAll(entry) == nil {
		_ = os.Rename(fresh, entry)
	}
	c.trim()
	return nil
}

// eachFile visits the regular files under dir that it can find.
func eachFile(dir string, visit func(file string, size int64)) {
	_ = filepath.Walk(dir, func(file string, info fs.FileInfo, err error) error {
		if err == nil && info.Mode().IsRegular() {
			visit(file, info.Size())
		}
		return nil
	})
}

func checksum(entry string) (sum string) {
	eachFile(entry, func(file string, size int64) {
		if data, err := os.ReadFile(file); filepath.Base(file) != sumFile {
			sum += fmt.Sprintln(filepath.Base(file), size, crc32.ChecksumIEEE(data), err)
		}
	})
	return sum
}

// trim deletes the entries that were used longest ago, until the rest fit. It leaves other files alone.
func (c *Cache) trim() {
	isEntry := regexp.MustCompile(`^[0-9a-f]{64}[0-9]*$`)
	all, _ := os.ReadDir(c.dir)
	var entries []fs.FileInfo
	for _, e := range all {
		if info, err := e.Info(); err == nil && info.IsDir() && isEntry.MatchString(e.Name()) {
			entries = append(entries, info)
		}
	}
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	room := c.limit
	for _, e := range entries {
		entry := filepath.Join(c.dir, e.Name())
		if eachFile(entry, func(_ string, size int64) { room -= size }); room < 0 {
			_ = os.RemoveAll(entry)
		}
	}
}
