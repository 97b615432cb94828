package optool_test

import (
	"testing"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/inprocess"
)

type object = apptest.Object

func TestMain(m *testing.M) { inprocess.Main(m) }
