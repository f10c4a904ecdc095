// Command trisolver solves three practice problems, and serves them.
package main

import (
	"os"

	"github.com/trisolver/trisolver/internal/cli"
	"github.com/trisolver/trisolver/internal/exit"
)

func main() {
	os.Exit(exit.Run(cli.Command()))
}
