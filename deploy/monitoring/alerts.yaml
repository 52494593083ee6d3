# Prometheus alert rules for allot. One job is one fleet. Every replica reports the whole fleet, so those gauges
# go through max; counters and histograms are each replica's own, so their rates are summed.
groups:
  - name: allot-servers
    rules:
      - alert: AllotAbsent
        expr: absent(allot_build_info)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No allot server is being scraped. Check the servers, and that the token has not expired.

      - alert: AllotServerDown
        expr: up{job=~".*allot.*"} == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} does not answer scrapes."

      - alert: AllotDatabaseUnreachable
        expr: allot_database_up == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot reach PostgreSQL, so it refuses writes."

      - alert: AllotNoLeader
        expr: max by (job) (allot_leader) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No server leads, so webhooks are not delivered and timers do not run.

      - alert: AllotReplicaLagging
        expr: allot_replica_lag_seconds > 10 and allot_database_up == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} answers from a fleet that is {{ $value | humanizeDuration }} old."

      - alert: AllotRequestsFailing
        expr: |
          sum by (job) (rate(allot_responses_total{code=~"5.."}[5m]))
            / sum by (job) (rate(allot_responses_total[5m])) > 0.05
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value | humanizePercentage }} of requests get a server error."

      - alert: AllotDecisionsSlow
        expr: |
          histogram_quantile(0.99,
            sum by (job, le) (rate(allot_request_duration_seconds_bucket{work="evaluate"}[5m]))) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: More than one evaluation in a hundred takes over 250 ms.

      - alert: AllotCommitsSlow
        expr: histogram_quantile(0.99, sum by (job, le) (rate(allot_commit_duration_seconds_bucket[5m]))) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: More than one commit in a hundred takes over a second. Look at PostgreSQL's disk and standbys.

  - name: allot-fleet
    rules:
      - alert: AllotWebhooksBehind
        expr: max by (job) (allot_webhook_lag_seconds) > 300
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A webhook has been owed a delivery for {{ $value | humanizeDuration }}. See allot get webhooks.

      - alert: AllotWebhooksDisabled
        expr: max by (job) (allot_webhooks{state="DISABLED"}) > 0
        for: 15m
        labels: {severity: info}
        annotations:
          summary: "Disabled webhooks: {{ $value }}. See allot get webhooks."

      - alert: AllotNodesOutOfSync
        expr: sum by (job, node_pool) (max by (job, node_pool, sync) (allot_pool_nodes{sync=~"behind|failing"})) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "Nodes of {{ $labels.node_pool }} that lack their policy: {{ $value }}. See allot get nodes."

      - alert: AllotNodesNotReady
        expr: |
          max by (job, node_pool) (allot_pool_nodes{sync="notReady"})
            / sum by (job, node_pool) (max by (job, node_pool, sync) (allot_pool_nodes)) > 0.1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of the nodes of {{ $labels.node_pool }} are not ready."

      - alert: AllotNodesDrifted
        expr: max by (job, node_pool) (allot_pool_drifted_nodes) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "Nodes of {{ $labels.node_pool }} whose hardware differs from its spec: {{ $value }}."

      - alert: AllotPoolOvercommitted
        expr: max by (job, node_pool) (allot_pool_used_gpus - allot_pool_capacity_gpus) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.node_pool }} is booked {{ $value }} GPUs beyond what it has."

      - alert: AllotGuaranteeUnmet
        expr: |
          max by (job, node_pool, team) (
            allot_quota_waiting_gpus{group="false"} > 0
              and allot_quota_used_gpus + allot_quota_waiting_gpus <= allot_quota_guaranteed_gpus)
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.team }} waits for {{ $value }} GPUs of {{ $labels.node_pool }} that it is guaranteed."

      - alert: AllotLongWait
        expr: max by (job, node_pool) (allot_pool_longest_wait_seconds) > 24 * 3600
        for: 15m
        labels: {severity: info}
        annotations:
          summary: An allocation has waited {{ $value | humanizeDuration }} for {{ $labels.node_pool }}.
