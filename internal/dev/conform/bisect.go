package main

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
)

// Under --rewrite-limit, irwasm prints one of these: the first if it reached the limit.
var (
	lastRewrite  = regexp.MustCompile(`(?m)^last rewrite:.*`)
	rewriteCount = regexp.MustCompile(`(?m)^rewrites: (\d+)`)
)

// bisect finds a rewrite limit at which a program fails, and one below which it passes.
// try builds and runs the program under a limit, and returns what irwasm printed.
func bisect(try func(limit int) (log string, err error)) string {
	good, bad := 0, math.MaxInt32
	if _, err := try(good); err != nil {
		return "it also fails with no rewrites, so look outside the optimizer"
	}
	badLog, err := try(bad)
	if err == nil {
		return "it passes under a limit that it does not reach, so the failure is not repeatable"
	}
	// A compiler that crashes prints no count; the search is then longer, but the same.
	if match := rewriteCount.FindStringSubmatch(badLog); match != nil {
		if count, err := strconv.Atoi(match[1]); err == nil {
			bad = count + 1 // so that the last rewrite too is tried as a limit, and named
		}
	}
	for bad-good > 1 {
		limit := good + (bad-good)/2
		if log, err := try(limit); err != nil {
			bad, badLog = limit, log
		} else {
			good = limit
		}
	}
	return fmt.Sprintf("passes with --rewrite-limit %d and fails with %d; %s", good, bad,
		cmp.Or(lastRewrite.FindString(badLog), "irwasm named no rewrite"))
}
