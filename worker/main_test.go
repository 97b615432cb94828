package worker_test

import (
	"testing"

	"sluice/internal/testkit/inprocess"
)

func TestMain(m *testing.M) { inprocess.Main(m) }
