package git_test

import (
	"testing"

	"planhooks/stdlib/git/gittest"
)

// What gittest.Base has uncommitted.
const (
	edited  = "M a.txt +2:edit"
	created = "A new.py +1:new"
)

func TestMain(m *testing.M) { gittest.Main(m) }
