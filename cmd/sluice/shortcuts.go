//go:build !testbuild

package main

import "sluice/internal/app"

// testShortcuts are all off in a build that people use.
func testShortcuts() app.TestShortcuts { return app.TestShortcuts{} }
