package main

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/irwasm/irwasm/internal/dev/corpus"
)

func TestBisectFindsTheFirstBadRewrite(t *testing.T) {
	const total = 1000
	for firstBad, want := range map[int]string{
		0:       "also fails with no rewrites",
		1:       "fails with 1; last rewrite: number 1.",
		617:     "fails with 617; last rewrite: number 617.",
		total:   "fails with 1000; last rewrite: number 1000.",
		1 << 30: "not repeatable",
	} {
		got := bisect(func(limit int) (log string, err error) {
			log = fmt.Sprintf("a warning\nlast rewrite: number %d.\n", limit)
			if limit > total {
				log = fmt.Sprintf("rewrites: %d\n", total)
			}
			if min(limit, total) >= firstBad {
				err = errors.New("wrong")
			}
			return log, err
		})
		if !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestPlan(t *testing.T) {
	all := regexp.MustCompile("")
	for _, test := range []struct {
		suite string
		s     settings
		want  int
	}{
		{"programs", settings{filter: all}, 15 * 4},
		{"objects", settings{filter: all}, 15 * 2},
		{"separate", settings{filter: regexp.MustCompile("zlib"), quick: true}, 2},
		{"torture", settings{filter: all}, 1505*2 - 9},
		{"torture", settings{filter: regexp.MustCompile("^medce-1$")}, 1},
		{"torture", settings{filter: all, quick: true, levels: []corpus.Level{corpus.O2}}, 301},
		{"csmith", settings{filter: all, count: 2000}, 2000 * 2 * 3},
		{"torture", settings{filter: regexp.MustCompile("absent")}, 0},
		{"misnamed", settings{filter: all}, 0},
	} {
		checks, err := test.s.plan(&corpus.Corpus{}, []string{test.suite})
		if len(checks) != test.want || (err != nil) != (test.want == 0) {
			t.Errorf("%s with %+v: %d checks, %v; want %d", test.suite, test.s, len(checks), err, test.want)
		}
	}
}
