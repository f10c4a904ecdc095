// Command trisolver solves three practice problems, and serves them.
package main

import (
	"os"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/cli"
	_ "github.com/trisolver/trisolver/cmd/trisolver/internal/confine" // It acts before main.
	"github.com/trisolver/trisolver/internal/command"
)

func main() {
	os.Exit(command.Run(cli.Command()))
}
