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
breaking:
  use:
    - FILE
