title: "One practice room"
timeLimitMs: 1000
memoryLimitMb: 256
