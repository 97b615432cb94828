package chaos

import (
	"testing"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/program"
)

type object = apptest.Object

func TestMain(m *testing.M) {
	program.UseRaceBuild()
	apptest.Main(m)
}
