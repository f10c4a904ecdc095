// Command trisolver solves three practice problems, and serves them.
package main

import (
	"os"

	"github.com/trisolver/trisolver/internal/cli"
	_ "github.com/trisolver/trisolver/internal/cli/shortcut" // runs a plain solve before the servers' packages start up
	"github.com/trisolver/trisolver/internal/exit"
)

func main() {
	os.Exit(exit.Run(cli.Command()))
}
