package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
)

// A replacement is a file on its way to its place.
type replacement struct {
	target string
	// These lie beside the target: the new content until it is in place, and the old until all are.
	temporary, backup string
}

// replaceFiles writes all files under temporary names, and then renames them.
// If anything fails, or ctx is done before the renaming, the old files stay.
func replaceFiles(ctx context.Context, files []outputFile) error {
	steps := make([]replacement, len(files))
	defer func() {
		for _, r := range steps {
			_ = os.Remove(r.temporary) // it is gone if all went well
		}
	}()
	for i, file := range files {
		if err := steps[i].prepare(file); err != nil {
			return cannotWrite(file.path, err)
		}
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	for i := range steps {
		if err := steps[i].commit(i < len(steps)-1); err != nil {
			err = cannotWrite(files[i].path, err)
			for _, r := range slices.Backward(steps[:i]) {
				err = errors.Join(err, r.undo())
			}
			return err
		}
	}
	for _, r := range steps {
		_ = os.Remove(r.backup) // there may be none
	}
	return nil
}

func (r *replacement) prepare(file outputFile) (err error) {
	if r.target, _, err = followLinks(file.path); err != nil {
		return err
	}
	r.temporary = filepath.Join(filepath.Dir(r.target), fmt.Sprintf(".irwasm-%016x", rand.Uint64()))
	old, err := os.Stat(r.target)
	if err != nil {
		return os.WriteFile(r.temporary, file.data, 0o666)
	}
	if err := os.WriteFile(r.temporary, file.data, 0o600); err != nil {
		return err
	}
	return os.Chmod(r.temporary, old.Mode().Perm())
}

func (r *replacement) commit(mayBeUndone bool) error {
	if backup := r.temporary + ".old"; mayBeUndone {
		if err := os.Rename(r.target, backup); err == nil {
			r.backup = backup
		} else if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	err := os.Rename(r.temporary, r.target)
	if err != nil && r.backup != "" {
		return errors.Join(err, r.undo())
	}
	return err
}

func (r *replacement) undo() error {
	if r.backup == "" {
		return os.Remove(r.target)
	}
	return os.Rename(r.backup, r.target)
}
