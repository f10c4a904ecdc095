//go:build bench

package bench

import (
	"context"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"testing"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	routes "github.com/trisolver/trisolver/gateway/routes/dungeon/v1"
	pb "github.com/trisolver/trisolver/proto/trisolver/dungeon/v1"
	"github.com/trisolver/trisolver/tests/testbed"
)

// bareVariable makes this binary a baseline: "service", or a gateway to the address it holds.
const bareVariable = "BENCH_BARE"

func TestMain(m *testing.M) {
	if role := os.Getenv(bareVariable); role != "" {
		log.Fatal(serveBare(role))
	}
	m.Run()
}

type emptyHandler struct {
	pb.UnimplementedDungeonServiceServer
}

func (emptyHandler) Solve(context.Context, *pb.SolveRequest) (*pb.SolveResponse, error) {
	return &pb.SolveResponse{}, nil
}

func serveBare(role string) error {
	listener, err := net.Listen("tcp", testbed.AnyPort)
	if err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "for=bare address=%s\n", listener.Addr())
	if role == "service" {
		server := grpc.NewServer()
		pb.RegisterDungeonServiceServer(server, emptyHandler{})
		return server.Serve(listener)
	}
	mux := runtime.NewServeMux()
	plain := []grpc.DialOption{grpc.WithTransportCredentials(insecure.NewCredentials())}
	if err := routes.RegisterDungeonServiceHandlerFromEndpoint(context.Background(), mux, role, plain); err != nil {
		return err
	}
	return http.Serve(listener, mux)
}

func startBare(b *testing.B, role string) string {
	cmd := exec.Command(os.Args[0])
	cmd.Env = append(os.Environ(), bareVariable+"="+role)
	return testbed.Launch(b, cmd).Address(b, "bare")
}
