package engines

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"github.com/irwasm/irwasm/internal/bindings"
)

//go:embed run.mjs
var nodeScript string

// nodeStack is V8's stack limit in KiB: four times its default, for unoptimized
// recursion, and half of the 8 MiB that the main thread usually has.
const nodeStack = "--stack-size=4096"

// A nodeReport is the last line that run.mjs writes to standard error.
type nodeReport struct {
	Value       int32
	Nanoseconds time.Duration
	TimedOut    bool
	Error       string
}

func callInNode(module []byte, entry string, timeout time.Duration, tier ...string) (Result, error) {
	milliseconds := (timeout + time.Millisecond - 1).Milliseconds()
	node := exec.Command("node", append(tier, "--no-wasm-lazy-compilation", nodeStack, "--no-warnings",
		"--input-type=module", "--eval", nodeScript, entry, strconv.FormatInt(milliseconds, 10))...)
	var stdout, stderr strings.Builder
	node.Stdin, node.Stdout, node.Stderr = bytes.NewReader(module), &stdout, &stderr
	exitErr := node.Run()

	var report nodeReport
	text := stderr.String()
	end := strings.LastIndexByte(text, '\n')
	if exitErr != nil || end < 0 || json.Unmarshal([]byte(text[end:]), &report) != nil {
		return Result{}, fmt.Errorf("node failed (%v): %s", exitErr, text)
	}
	result := Result{Stdout: stdout.String(), Stderr: text[:end], Time: report.Nanoseconds}
	switch {
	case report.TimedOut:
		return result, ErrTimeout
	case report.Error != "":
		return result, errors.New(report.Error)
	case entry == bindings.CommandEntry:
		result.Status = int(report.Value)
	default:
		result.Value = report.Value
	}
	return result, nil
}
