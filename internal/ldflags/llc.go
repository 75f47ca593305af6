package ldflags

import (
	"cmp"
	"errors"
	"strings"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/ir/feature"
)

// LLC reads the arguments of llc.
func LLC(args []string) (*Job, error) {
	args, err := Expand(args)
	if err != nil {
		return nil, err
	}
	var (
		job      = &Job{Object: true, Options: irwasm.Options{Debug: true}}
		target   machine
		filetype string
	)
	flags := append(target.flags(), []flag{
		{"o", joined, with(func(path string) { job.Output = strings.TrimPrefix(path, "=") })},
		{"O", joined, level(&job.Options.Level)},
		{"filetype", valued, keep(&filetype)},
		{"march", valued, oneOf("wasm32")},
		{"mtriple", valued, func(triple string) error { return oneOf("wasm32")(strings.Split(triple, "-")[0]) }},
		{"x", valued, oneOf("ir")},
		{"asm-verbose opaque-pointers", optional, ignore},
		{"version", bare, assign(&job.Version, true)},
		{"help h", bare, assign(&job.Help, true)},
	}...)
	switch err := parse(flags, args, func(path string) { job.Paths = append(job.Paths, path) }); {
	case err != nil:
		return nil, err
	case job.Version || job.Help:
		return &Job{Version: job.Version, Help: job.Help}, nil
	case filetype != "obj":
		return nil, errors.New("pass -filetype=obj: irwasm writes objects, and no assembly")
	case len(job.Paths) > 1:
		return nil, errors.New("llc takes one input")
	case len(job.Paths) == 0 || job.Paths[0] == "-":
		job.Paths, job.Output = []string{"-"}, cmp.Or(job.Output, "-")
	default:
		path := job.Paths[0]
		job.Inputs = []irwasm.Input{irwasm.File(path)}
		job.Output = cmp.Or(job.Output, strings.TrimSuffix(strings.TrimSuffix(path, ".ll"), ".bc")+".o")
	}
	job.Options.Features = target.features()
	asked, _ := feature.Set(0).Apply(job.Options.Features) // Check reports a fault
	job.Options.SharedMemory = asked.Has(feature.Atomics)
	return job, job.Options.Check()
}
