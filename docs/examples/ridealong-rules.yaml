# Ridealong's own import directions. Each layer imports from itself and from those below it.
# Importing this file replaces all of a project's rules, so add the ones that you want to keep.

x-layer: &layer
  type: imports
  action: block
  except: ["*.test.ts"]
  message: Imports point down. Move the shared code to a lower layer, or pass it in.

rules:
  - <<: *layer
    name: Wiring imports down
    files: ["src/*.ts"]
    deny: ["src/cli/**"]

  - <<: *layer
    name: HTTP routes import down
    files: ["src/http/**"]
    deny: [src/app.ts, "src/cli/**"]

  - <<: *layer
    name: Run starters and followers import down
    files: ["src/{schedules,notifications,feedback}/**"]
    deny: [src/app.ts, "src/{cli,http}/**"]

  - <<: *layer
    name: The worker and the sample import down
    files: ["src/{worker,sample}/**"]
    deny: [src/app.ts, "src/{cli,http,schedules,notifications,feedback}/**"]

  - <<: *layer
    name: The agent imports down
    files: ["src/agent/**"]
    deny: [src/app.ts, "src/{cli,http,schedules,notifications,feedback,worker,sample}/**"]

  - <<: *layer
    name: Runs import down
    files: ["src/runs/**"]
    deny: [src/app.ts, "src/{cli,http,schedules,notifications,feedback,worker,sample,agent}/**"]

  - <<: *layer
    name: Services import down
    files: ["src/{guard,architecture,checks,connectors,forges,models,workspace,projects,accounts}/**"]
    deny: [src/app.ts, "src/{cli,http,schedules,notifications,feedback,worker,sample,agent,runs}/**"]

  - <<: *layer
    name: Storage and network import down
    files: ["src/{store,net}/**"]
    deny:
      [
        src/app.ts,
        "src/{cli,http,schedules,notifications,feedback,worker,sample,agent,runs,guard,architecture,checks,connectors,forges,models,workspace,projects,accounts}/**",
      ]

  - <<: *layer
    name: The protocol stands alone
    files: ["src/protocol/**"]
    allow: ["src/protocol/**"]
