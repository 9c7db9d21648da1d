package gitsim_test

import (
	"testing"

	"planhooks/stdlib/git/gittest"
)

func TestMain(m *testing.M) { gittest.Main(m) }
