"""Calls the three services over gRPC, and reads the Bomberman stream.

    make python-stubs
    python3 client/examples/python/main.py [BOMBERMAN CHESSBOARD DUNGEON]

The arguments are the services' addresses, if they are not the defaults.
"""
import sys
import time

import grpc

import details_pb2
from trisolver.bomberman.v1 import bomberman_pb2, bomberman_pb2_grpc
from trisolver.chessboard.v1 import chessboard_pb2, chessboard_pb2_grpc
from trisolver.dungeon.v1 import dungeon_pb2, dungeon_pb2_grpc

TIMEOUT = 10  # seconds; without one, a call to a frozen service never ends


def connect(address: str) -> grpc.Channel:
    # The default of 4 MiB is less than the largest replies.
    options = [("grpc.max_receive_message_length", 40 << 20)]
    return grpc.insecure_channel(address, options)


def bomberman(channel: grpc.Channel) -> None:
    stub = bomberman_pb2_grpc.BombermanServiceStub(channel)
    request = bomberman_pb2.WatchRequest(grid=["O..", "..."], to_second=3)
    request.interval.FromMilliseconds(200)  # unset is one second
    failures = 0
    while request.from_second <= request.to_second:
        try:
            for frame in stub.Watch(request, timeout=TIMEOUT):
                print(f"second {frame.second}:", *frame.grid, flush=True)
                # If the stream breaks, the next call goes on from here.
                request.from_second = frame.second + 1
                failures = 0
        except grpc.RpcError as error:
            failures += 1
            if error.code() != grpc.StatusCode.UNAVAILABLE or failures > 30:
                raise
            time.sleep(1)


def chessboard(channel: grpc.Channel) -> None:
    stub = chessboard_pb2_grpc.ChessboardServiceStub(channel)
    request = chessboard_pb2.SolveRequest(board=["BWB", "WBB", "BWB"], size=3)
    print("repaints:", stub.Solve(request, timeout=TIMEOUT).repaints)


def dungeon(channel: grpc.Channel) -> None:
    stub = dungeon_pb2_grpc.DungeonServiceStub(channel)
    dragon = dungeon_pb2.Room(
        kind=dungeon_pb2.ROOM_KIND_MONSTER, attack=10**6, health=10**6
    )
    request = dungeon_pb2.SolveRequest(attack=1, rooms=[dragon] * 123_456)
    print("least maximum HP:", stub.Solve(request, timeout=TIMEOUT).max_hp)

    bad_input = dungeon_pb2.SolveTextRequest(input="1 2\n1 x 6")
    try:
        stub.SolveText(bad_input, timeout=TIMEOUT)
    except grpc.RpcError as error:
        info = error_info(error)
        print(info.reason, "at line", info.metadata["line"])


def error_info(error: grpc.RpcError) -> details_pb2.ErrorInfo:
    """Returns the reason and the place of an error, from its trailer."""
    trailers = dict(error.trailing_metadata())
    encoded = trailers.get("grpc-status-details-bin", b"")
    for detail in details_pb2.Status.FromString(encoded).details:
        if detail.type_url.endswith("/google.rpc.ErrorInfo"):
            return details_pb2.ErrorInfo.FromString(detail.value)
    raise error


def main() -> None:
    defaults = [f"127.0.0.1:{port}" for port in (50051, 50052, 50053)]
    addresses = sys.argv[1:] or defaults
    if len(addresses) != len(defaults):
        sys.exit(__doc__)
    for call, address in zip((bomberman, chessboard, dungeon), addresses):
        with connect(address) as channel:
            try:
                call(channel)
            except grpc.RpcError as error:
                sys.exit(f"{call.__name__}: {error.details()}")


if __name__ == "__main__":
    main()
