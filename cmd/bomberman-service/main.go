// Command bomberman-service serves the bomberman problem over gRPC.
package main

import (
	"os"

	"github.com/trisolver/trisolver/internal/command"
	"github.com/trisolver/trisolver/internal/serving/rpcserver"
	"github.com/trisolver/trisolver/services/bomberman"
)

func main() {
	service := bomberman.Describe().Service
	cmd := rpcserver.Command(service)
	os.Exit(command.Run(cmd))
}
