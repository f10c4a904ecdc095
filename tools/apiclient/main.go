// Command apiclient calls a gateway through a client that oapi-codegen has made from
// the OpenAPI 3 document. `make api-client` generates that, and a test runs this.
//
//	apiclient URL
package main

import (
	"bufio"
	"context"
	"fmt"
	"log"
	"net/http"
	"os"
)

func must[V any](value V, err error) V {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	ctx := context.Background()
	c := must(NewClientWithResponses(os.Args[1]))

	about := must(c.DungeonServiceDescribeWithResponse(ctx, &DungeonServiceDescribeParams{Locale: new("en")})).JSON200
	sample := (*(*about.Variants)[0].Samples)[0]
	fmt.Printf("%s: %s", *about.Title, must(c.DungeonServiceSolveTextWithTextBodyWithResponse(ctx, *sample.Input)).Body)

	board := TrisolverChessboardV1SolveRequest{Board: &[]string{"BW", "WW"}, Size: new(int32(2))}
	fmt.Println("repaints:", *must(c.ChessboardServiceSolveWithResponse(ctx, board)).JSON200.Repaints)

	refusal := must(c.DungeonServiceCheckWithResponse(ctx, DungeonServiceCheckJSONRequestBody{Input: new("1 1\n1 x 1")})).JSONDefault
	info := must((*refusal.Details)[0].ValueByDiscriminator()).(GoogleRpcErrorInfo)
	fmt.Println(*info.Reason, "at line", (*info.Metadata)["line"])

	request := TrisolverBombermanV1WatchRequest{Grid: &[]string{"O."}, ToSecond: new("2"), Interval: new("0s")}
	stream := must(c.BombermanServiceWatch(ctx, nil, request, func(_ context.Context, r *http.Request) error {
		r.Header.Set("Accept", "application/x-ndjson")
		return nil
	}))
	defer stream.Body.Close()
	frames := 0
	for lines := bufio.NewScanner(stream.Body); lines.Scan(); {
		frames++
	}
	fmt.Println(frames, "frames as", stream.Header.Get("Content-Type"))
}
