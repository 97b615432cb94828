package durability

import (
	"testing"

	"sluice/internal/testkit/apptest"
)

type object = apptest.Object

func TestMain(m *testing.M) { apptest.Main(m) }
