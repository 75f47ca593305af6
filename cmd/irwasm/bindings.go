package main

import (
	"path/filepath"
	"strings"

	"github.com/irwasm/irwasm/abi/wit"
	"github.com/irwasm/irwasm/runtime/js"
)

// An outputFile is one of the files that a build writes.
type outputFile struct {
	path string
	data []byte
}

// bindingFiles returns the bindings that go beside the module at path.
func bindingFiles(path string, module []byte, wantJS, wantWIT bool) (files []outputFile, err error) {
	stem := strings.TrimSuffix(path, ".wasm")
	if wantJS {
		made, err := js.Generate(module, filepath.Base(path))
		if err != nil {
			return nil, err
		}
		files = append(files, outputFile{stem + ".js", made.Script}, outputFile{stem + ".d.ts", made.Declarations})
	}
	if wantWIT {
		world, err := wit.Generate(module, filepath.Base(stem))
		if err != nil {
			return nil, err
		}
		files = append(files, outputFile{stem + ".wit", world})
	}
	return files, nil
}
