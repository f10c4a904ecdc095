// Command gateway serves the three services over REST.
package main

import (
	"os"

	"github.com/trisolver/trisolver/gateway"
	"github.com/trisolver/trisolver/internal/exit"
)

func main() {
	os.Exit(exit.Run(gateway.Command()))
}
