// Command dungeon-service serves the dungeon problem over gRPC.
package main

import (
	"os"

	"github.com/trisolver/trisolver/internal/exit"
	"github.com/trisolver/trisolver/internal/rpcserver"
	"github.com/trisolver/trisolver/services/dungeon"
)

func main() {
	os.Exit(exit.Run(rpcserver.Command(dungeon.Service())))
}
