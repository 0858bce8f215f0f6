# docs/operations.md says how to use this file.
name: ridealong

services:
  ridealong:
    build: .
    restart: unless-stopped
    ports:
      # This machine only. For a team, put an HTTPS proxy in front.
      - "127.0.0.1:4780:4780"
    env_file:
      - path: ridealong.env
        required: false
    volumes:
      - data:/data
    # Longer than RIDEALONG_DRAIN_SECONDS.
    stop_grace_period: 40s
    cap_drop: [ALL]
    security_opt:
      - no-new-privileges:true
      # The sandbox needs the next three. Without them the server works, but runs no check, command or outside agent.
      # Docker's own filter refuses to make namespaces and mounts. This one allows all but a list of risky calls, so it is looser.
      - seccomp=compose.seccomp.json
      # Docker's AppArmor profile refuses every mount, even in a namespace of one's own.
      - apparmor=unconfined
      # The kernel gives a sandbox its own /proc only where no part of the container's is covered.
      # Podman calls this option unmask=ALL. With SELinux, also add label=disable.
      - systempaths=unconfined

volumes:
  data:
