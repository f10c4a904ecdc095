package client_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/trisolver/trisolver/client"
)

func Example() {
	c, err := client.New(testServers...) // against `trisolver serve`, just client.New()
	if err != nil {
		log.Fatal(err)
	}
	defer c.Close()

	answer, err := c.Dungeon.Solve(context.Background(), client.DungeonPuzzle{
		Attack: 2,
		Rooms:  []*client.Room{client.Monster(5, 6), client.Potion(1, 99), client.Monster(4, 10)},
	})
	fmt.Println(answer.GetMaxHp(), answer.GetCriticalRoom(), err)
	// Output: 13 2 <nil>
}

func ExampleBomberman_Watch() {
	frames := c.Bomberman.Watch(context.Background(), []string{"O.."}, client.From(1), client.To(4), client.Every(10*time.Millisecond))
	for frame, err := range frames {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(frame.Second, frame.Grid)
	}
	// Output:
	// 1 [O..]
	// 2 [OOO]
	// 3 [..O]
	// 4 [OOO]
}

func ExampleChessboard_Solve() {
	window, err := c.Chessboard.Solve(context.Background(), client.ChessboardPuzzle{
		Board: []string{"BWB", "WBB", "BWB"}, Size: 3, Explain: true,
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(window.Repaints, window.CornerColor, window.Mask)
	// Output: 1 COLOR_BLACK [... ..X ...]
}

func ExampleError() {
	_, err := c.Bomberman.SolveText(context.Background(), "1 3 5\n.X.\n")
	fmt.Println(errors.Is(err, client.ErrInvalidInput))

	var failure *client.Error
	if errors.As(err, &failure) {
		fmt.Println(failure.Reason, failure.Line, failure.Column)
	}
	fmt.Println(err)
	// Output:
	// true
	// INVALID_INPUT 2 2
	// line 2, column 2: unknown cell 'X': a cell is '.' or 'O'
}

func ExampleService_Check() {
	verdict, err := c.Bomberman.Check(context.Background(), "1 2 5\nO.\n", "O.\n")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(verdict.Verdict, verdict.Mistakes[0].Id)
	// Output: VERDICT_WRONG_ANSWER second-5-is-start
}

func ExampleService_Generate() {
	ctx := context.Background()
	first, err := c.Chessboard.Generate(ctx, client.Variant(25682))
	if err != nil {
		log.Fatal(err)
	}
	again, err := c.Chessboard.Generate(ctx, client.Variant(25682), client.Seed(first.Seed))
	fmt.Println(again.GetInput() == first.Input, err)
	// Output: true <nil>
}
