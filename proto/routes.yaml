# The REST mapping. It stands apart so that the .proto files import nothing
# that stock protoc lacks.
type: google.api.Service
config_version: 3

http:
  rules:
    - selector: trisolver.bomberman.v1.BombermanService.Solve
      post: /v1/bomberman/solve
      body: "*"
    - selector: trisolver.bomberman.v1.BombermanService.SolveText
      post: /v1/bomberman/text
      body: input
      response_body: output
    - selector: trisolver.bomberman.v1.BombermanService.Check
      post: /v1/bomberman/check
      body: "*"
    - selector: trisolver.bomberman.v1.BombermanService.Generate
      post: /v1/bomberman/generate
      body: "*"
    - selector: trisolver.bomberman.v1.BombermanService.Trace
      post: /v1/bomberman/trace
      body: "*"
    - selector: trisolver.bomberman.v1.BombermanService.Describe
      get: /v1/bomberman/describe
    - selector: trisolver.bomberman.v1.BombermanService.Watch
      post: /v1/bomberman/watch
      body: "*"
      additional_bindings:
        - get: /v1/bomberman/watch
    - selector: trisolver.chessboard.v1.ChessboardService.Solve
      post: /v1/chessboard/solve
      body: "*"
    - selector: trisolver.chessboard.v1.ChessboardService.SolveText
      post: /v1/chessboard/text
      body: input
      response_body: output
    - selector: trisolver.chessboard.v1.ChessboardService.Check
      post: /v1/chessboard/check
      body: "*"
    - selector: trisolver.chessboard.v1.ChessboardService.Generate
      post: /v1/chessboard/generate
      body: "*"
    - selector: trisolver.chessboard.v1.ChessboardService.Trace
      post: /v1/chessboard/trace
      body: "*"
    - selector: trisolver.chessboard.v1.ChessboardService.Describe
      get: /v1/chessboard/describe
    - selector: trisolver.dungeon.v1.DungeonService.Solve
      post: /v1/dungeon/solve
      body: "*"
    - selector: trisolver.dungeon.v1.DungeonService.SolveText
      post: /v1/dungeon/text
      body: input
      response_body: output
    - selector: trisolver.dungeon.v1.DungeonService.Check
      post: /v1/dungeon/check
      body: "*"
    - selector: trisolver.dungeon.v1.DungeonService.Generate
      post: /v1/dungeon/generate
      body: "*"
    - selector: trisolver.dungeon.v1.DungeonService.Trace
      post: /v1/dungeon/trace
      body: "*"
    - selector: trisolver.dungeon.v1.DungeonService.Describe
      get: /v1/dungeon/describe

    - selector: trisolver.judge.v1.JudgeService.Judge
      post: /v1/judge
      body: "*"
    - selector: trisolver.judge.v1.JudgeService.Run
      post: /v1/judge/run
      body: "*"
    - selector: trisolver.judge.v1.JudgeService.Languages
      get: /v1/judge/languages
    - selector: trisolver.judge.v1.JudgeService.ListProblems
      get: /v1/judge/problems
    - selector: trisolver.judge.v1.JudgeService.GetProblem
      get: /v1/judge/problem
