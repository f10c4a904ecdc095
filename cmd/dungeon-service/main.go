// Command dungeon-service serves the dungeon problem over gRPC.
package main

import (
	"os"

	"github.com/trisolver/trisolver/internal/command"
	"github.com/trisolver/trisolver/internal/serving/rpcserver"
	"github.com/trisolver/trisolver/services/dungeon"
)

func main() {
	service := dungeon.Describe().Service
	cmd := rpcserver.Command(service)
	os.Exit(command.Run(cmd))
}
