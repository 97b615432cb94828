package testkit

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

// startDir is read before any test can change the working directory.
var startDir, errStartDir = os.Getwd()

// Root returns the absolute path of the checkout.
func Root(t testing.TB) string {
	t.Helper()
	root, err := findRoot()
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func findRoot() (string, error) {
	if errStartDir != nil {
		return "", errStartDir
	}
	for dir := startDir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir, nil
		}
	}
	return "", errors.New("no go.mod above the working directory: run the tests from inside the checkout")
}
