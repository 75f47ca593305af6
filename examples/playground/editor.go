package main

// The editor is CodeMirror, which package.json names and npm fetches.

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
)

var errNoNPM = errors.New("npm is not installed, and the page's editor comes from its registry: " +
	"install Node.js 18 or later with npm (https://nodejs.org, or on Debian: apt install npm), then run this again")

// installEditor fetches the locked packages into dir, unless they are there.
func installEditor(dir string) error {
	if _, err := exec.LookPath("npm"); err != nil {
		return errNoNPM
	}
	if _, err := npm(dir, "ls"); err == nil {
		return nil
	}
	fmt.Fprintf(os.Stderr, "Installing the editor in %s...\n", filepath.Join(dir, "node_modules"))
	_, err := npm(dir, "ci", "--ignore-scripts", "--no-audit", "--no-fund")
	return err
}

func npm(dir string, args ...string) ([]byte, error) {
	cmd := exec.Command("npm", args...)
	cmd.Dir = dir
	return output(cmd)
}

// readLicenses returns those of the packages, which must go along with the bundle.
func readLicenses(dir string) (all []byte, err error) {
	packages := os.DirFS(filepath.Join(dir, "node_modules"))
	err = fs.WalkDir(packages, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() != "LICENSE" {
			return err
		}
		text, err := fs.ReadFile(packages, name)
		all = fmt.Appendf(all, "%s\n\n%s\n\n", path.Dir(name), text)
		return err
	})
	return all, err
}
