package ruletest

import (
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"

	"planhooks/stdlib/files"
)

// A program that hangs fails its test after this long.
const timeLimit = 10 * time.Minute

// Status is how a test ended.
type Status int

// The ways in which a test ends.
const (
	Passed Status = iota
	Updated
	Skipped
	Failed
)

// Result is what came of one test.
type Result struct {
	Path   string
	Status Status
	Line   int    // of the command that failed, or 0
	Reason string // why it failed or was skipped
	Detail string // the command that failed, and its output or diff
}

// Run runs tests in parallel, and yields their results in the order given.
func (s Suite) Run(paths []string) iter.Seq[Result] {
	return func(yield func(Result) bool) {
		queue, results := make(chan int, len(paths)), make([]chan Result, len(paths))
		for i := range paths {
			results[i] = make(chan Result, 1)
			queue <- i
		}
		close(queue)
		for range runtime.GOMAXPROCS(0) {
			go func() {
				for i := range queue {
					result, err := s.runOne(paths[i])
					if err != nil {
						result = Result{Status: Failed, Reason: err.Error()}
					}
					result.Path = paths[i]
					results[i] <- result
				}
			}()
		}
		for _, result := range results {
			if !yield(<-result) {
				return
			}
		}
	}
}

// runOne runs a copy, so that a test with a BOM or CRLF reads like any other.
func (s Suite) runOne(path string) (Result, error) {
	original, err := files.ReadRegular(path)
	if err != nil {
		return Result{}, err
	}
	dir, err := os.MkdirTemp("", "planhooks-test")
	if err != nil {
		return Result{}, err
	}
	defer os.RemoveAll(dir)
	script, copied := files.Text(original), filepath.Join(dir, "test"+extension)
	if !hasCommand(script) {
		return Result{}, errors.New("it has no commands, so it tests nothing")
	}
	if err := os.WriteFile(copied, []byte(script), 0o600); err != nil {
		return Result{}, err
	}
	params, t := s.Params(), &recorder{}
	params.Files, params.Deadline = []string{copied}, time.Now().Add(timeLimit)
	t.Run("", func(t testscript.T) { testscript.RunT(t, params) })
	if t.Status == Failed {
		return readFailure(t.log.String(), copied, script), nil
	}
	updated, err := os.ReadFile(copied)
	if err != nil || string(updated) == script {
		return t.Result, err
	}
	updated = files.SavedLike(original, string(updated))
	return Result{Status: Updated}, files.Update(path, func([]byte) ([]byte, error) { return updated, nil })
}

func hasCommand(script string) bool {
	for line := range strings.Lines(string(txtar.Parse([]byte(script)).Comment)) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			return true
		}
	}
	return false
}

// readFailure picks the failed command out of testscript's log of all of them.
func readFailure(log, file, script string) Result {
	before, after, found := strings.Cut(log, "FAIL: "+file+":")
	if !found {
		return Result{Status: Failed, Reason: strings.TrimSpace(log)}
	}
	number, reason, _ := strings.Cut(after, ": ")
	result := Result{Status: Failed, Reason: strings.TrimSpace(reason)}
	if result.Line, _ = strconv.Atoi(number); result.Line > 0 {
		command := "> " + strings.Split(script, "\n")[result.Line-1] + "\n"
		result.Detail = strings.TrimSpace(before[max(0, strings.LastIndex(before, command)):])
	}
	return result
}

// recorder stands in for go test, for one script.
type recorder struct {
	Result
	log strings.Builder
}

// Run gives the test a goroutine of its own, which FailNow and Skip end.
func (r *recorder) Run(_ string, test func(testscript.T)) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer func() {
			if cause := recover(); cause != nil {
				r.Status = Failed
				r.Log(cause)
			}
		}()
		test(r)
	}()
	<-done
}

func (r *recorder) Skip(why ...any) {
	r.Status, r.Reason = Skipped, fmt.Sprint(why...)
	runtime.Goexit()
}

func (r *recorder) FailNow() {
	r.Status = Failed
	runtime.Goexit()
}

func (r *recorder) Fatal(why ...any) {
	r.Log(why...)
	r.FailNow()
}

func (r *recorder) Log(words ...any) { fmt.Fprintln(&r.log, words...) }
func (r *recorder) Parallel()        {}
func (r *recorder) Verbose() bool    { return false }
