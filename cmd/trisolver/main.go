// Command trisolver solves three practice problems, and serves them.
package main

import (
	"os"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/cli"
	_ "github.com/trisolver/trisolver/cmd/trisolver/internal/confine" // It acts before main.
)

func main() {
	os.Exit(cli.Main())
}
