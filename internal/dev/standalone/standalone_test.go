// Package standalone_test checks that irwasm serves a user who has nothing else installed.
package standalone_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/irwasm/irwasm/internal/dev/corpus"
	"github.com/irwasm/irwasm/internal/dev/testenv"
)

const (
	root       = "../../.."
	modulePath = "github.com/irwasm/irwasm"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// output runs a command in dir with exactly the given environment.
func output(t *testing.T, dir string, env []string, command ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, env, &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, &stderr)
	}
	return string(out)
}

func TestProgramsRunWithAnEmptyPathAndNoSysroot(t *testing.T) {
	irwasm := must(corpus.Irwasm("", t.TempDir()))
	check := func(t *testing.T, file, want string) {
		if got := output(t, root, []string{"PATH="}, irwasm.With("run", file)...); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	t.Run("loose", func(t *testing.T) { check(t, "ir/llir/testdata/loose.ll", "ok 5000000000 1024.00\n") })
	for _, p := range must(corpus.Open()).Benchmarks() {
		if !slices.Contains([]string{"rays", "loops", "hash", "zlib"}, p.Name) {
			continue
		}
		t.Run(p.Name, func(t *testing.T) {
			t.Parallel()
			for _, tool := range []string{"clang-22", "opt-22", "wasm-ld-22", "node"} {
				testenv.Tool(t, tool)
			}
			for _, file := range []string{
				"/usr/src/gcc-12", "/usr/include/xxhash.h", "/usr/include/stb", "/usr/share/duktape",
				"/usr/include/nlohmann",
			} {
				testenv.File(t, file)
			}
			check(t, must(p.IR()), must(p.Expected()))
		})
	}
}

func quickstart() string { return string(must(os.ReadFile(root + "/examples/quickstart/main.go"))) }

func TestREADMEShowsTheQuickstart(t *testing.T) {
	if !strings.Contains(string(must(os.ReadFile(root+"/README.md"))), "```go\n"+quickstart()+"```") {
		t.Error("the README's Go example differs from examples/quickstart/main.go")
	}
}

// The work tree becomes a repository that git takes for the published one. The other
// modules come from this machine's module cache, so nothing is fetched from outside.
func TestAnotherModuleCanRequireThisOne(t *testing.T) {
	testenv.Tool(t, "git")
	dir := t.TempDir()
	repository, user, gitConfig := filepath.Join(dir, "irwasm.git"), filepath.Join(dir, "user"),
		filepath.Join(dir, "gitconfig")
	downloads := filepath.Join(strings.TrimSpace(output(t, root, nil, "go", "env", "GOMODCACHE")), "cache", "download")
	// Inside a git hook, variables would point git at the checkout's own repository.
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "GIT_") })
	env = append(env,
		"GIT_CONFIG_GLOBAL="+gitConfig, "GIT_CONFIG_NOSYSTEM=1", "GIT_ALLOW_PROTOCOL=file",
		"GOPRIVATE="+modulePath, "GONOPROXY="+modulePath, "GOPROXY="+fileURL(downloads), "GOSUMDB=off", "GOWORK=off",
		"GOMODCACHE="+filepath.Join(dir, "modules"), "GOFLAGS=-mod=mod -modcacherw -trimpath")
	write(t, gitConfig, fmt.Sprintf(
		"[user]\nname = test\nemail = test@example.invalid\n[url %q]\ninsteadOf = https://%s\n",
		fileURL(repository), modulePath))

	output(t, dir, env, "git", "init", "--bare", repository)
	for _, args := range [][]string{{"add", "."}, {"commit", "--message=work tree"}, {"tag", "v0.1.0"}} {
		output(t, root, env, append([]string{"git", "--git-dir=" + repository, "--work-tree=."}, args...)...)
	}

	write(t, filepath.Join(user, "main.go"), quickstart())
	output(t, user, env, "go", "mod", "init", "example.invalid/user")
	output(t, user, env, "go", "get", modulePath+"@v0.1.0")
	if got := output(t, user, env, "go", "run", "."); got != "144\n" {
		t.Errorf("got %q, want 144", got)
	}
}

func fileURL(path string) string { return "file:///" + strings.TrimPrefix(filepath.ToSlash(path), "/") }

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}
