// Command judge-sandbox is the sandbox's helper and nothing else, so it starts in a third
// of the time that judge-service or trisolver takes. They use it if it lies beside them.
package main

import (
	"log"

	"github.com/trisolver/trisolver/services/judge/sandbox"
)

func main() {
	sandbox.Main()
	log.Fatal("judge-sandbox is started by judge-service and by trisolver grade, and not by hand")
}
