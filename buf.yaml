version: v2
modules:
  - path: proto
lint:
  use:
    - STANDARD
    - COMMENTS
  except:
    # Check, Generate, Trace and Describe take and return the same messages in all three services.
    - RPC_REQUEST_RESPONSE_UNIQUE
  ignore_only:
    # Run streams the same messages as Judge.
    RPC_RESPONSE_STANDARD_NAME: [proto/trisolver/judge/v1/service.proto]
breaking:
  use:
    - FILE
