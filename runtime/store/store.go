// Package store keeps what outlasts one event, private to the user: trust,
// session state, and the lines that the journal is made of.
package store

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"
)

// Dir is $XDG_STATE_HOME/planhooks.
func Dir() string { return UserDir("XDG_STATE_HOME", ".local/state") }

// UserDir is planhooks' folder under an XDG variable, or under its default in
// the home folder. With neither it is a path that cannot exist, never one in the repo.
func UserDir(variable, fallback string) string {
	if base := os.Getenv(variable); filepath.IsAbs(base) {
		return filepath.Join(base, "planhooks")
	}
	home, err := os.UserHomeDir()
	if err != nil {
		home = os.DevNull
	}
	return filepath.Join(home, fallback, "planhooks")
}

// Digest identifies a list of texts, none of which may hold a NUL.
func Digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:16])
}

func makePrivateDir(dir string) error { return os.MkdirAll(dir, 0o700) }
