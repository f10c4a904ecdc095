// Command trisolver solves three practice problems, and serves them.
package main

import (
	"os"

	"github.com/trisolver/trisolver/cmd/trisolver/internal/cli"
	"github.com/trisolver/trisolver/internal/command"
	"github.com/trisolver/trisolver/services/judge/sandbox"
)

func main() {
	sandbox.Main()
	os.Exit(command.Run(cli.Command()))
}
