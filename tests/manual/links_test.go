package manual_test

import (
	"testing"

	"github.com/trisolver/trisolver/tests/testbed"
)

func TestMain(m *testing.M) { testbed.Main(m) }

func TestEveryLinkInTheManualResolves(t *testing.T) { testbed.CheckLinks(t, "../..") }
