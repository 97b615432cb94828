// Withengine runs a command beside a throwaway engine, which all the tests under that command then share:
//
//	go run ./internal/testkit/withengine go test ./...
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"

	"sluice/internal/testkit"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "withengine:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) == 0 {
		return errors.New("name a command to run")
	}
	engine, folder, err := testkit.StartEngine()
	if err != nil {
		return fmt.Errorf("start the engine: %w", err)
	}
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Env = append(os.Environ(), testkit.EngineFolderVariable+"="+folder)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return errors.Join(cmd.Run(), engine.Stop())
}
