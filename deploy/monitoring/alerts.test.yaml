# promtool test rules alerts.test.yaml
# Samples are a minute apart. A check without exp_alerts says that the alert is quiet.
rule_files: [alerts.yaml]
tests:
  - name: one server is enough, and none is not
    interval: 1m
    input_series:
      - {series: 'allot_build_info{job="allot", instance="a"}', values: 1x20 stale}
      - {series: 'allot_build_info{job="allot", instance="b"}', values: 1 stale}
    alert_rule_test:
      - {alertname: AllotAbsent, eval_time: 15m}
      - {alertname: AllotAbsent, eval_time: 24m}
      - alertname: AllotAbsent
        eval_time: 27m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: "No allot server is being scraped. Check the servers, and that the token has not expired."

  - name: a restart and another program's job are not an allot that is down
    interval: 1m
    input_series:
      - {series: 'up{job="allot", instance="a"}', values: 1 0 0 1x30}
      - {series: 'up{job="allot", instance="b"}', values: 1x10 0x20}
      - {series: 'up{job="node", instance="a"}', values: 0x30}
    alert_rule_test:
      - {alertname: AllotServerDown, eval_time: 2m}
      - {alertname: AllotServerDown, eval_time: 14m}
      - alertname: AllotServerDown
        eval_time: 17m
        exp_alerts:
          - exp_labels: {severity: warning, job: allot, instance: b}
            exp_annotations:
              summary: "b does not answer scrapes."

  - name: a failover is waited for
    interval: 1m
    input_series:
      - {series: 'allot_database_up{job="allot", instance="a"}', values: 1 0 1x20}
      - {series: 'allot_database_up{job="allot", instance="b"}', values: 1x5 0x5 1x10}
    alert_rule_test:
      - {alertname: AllotDatabaseUnreachable, eval_time: 1m}
      - {alertname: AllotDatabaseUnreachable, eval_time: 7m}
      - alertname: AllotDatabaseUnreachable
        eval_time: 9m
        exp_alerts:
          - exp_labels: {severity: critical, job: allot, instance: b}
            exp_annotations:
              summary: "b cannot reach PostgreSQL, so it refuses writes."
      - {alertname: AllotDatabaseUnreachable, eval_time: 13m}

  - name: a follower and a handover are fine
    interval: 1m
    input_series:
      - {series: 'allot_leader{job="allot", instance="a"}', values: 1x4 0x25}
      - {series: 'allot_leader{job="allot", instance="b"}', values: 0x5 1x4 0x19}
    alert_rule_test:
      - {alertname: AllotNoLeader, eval_time: 4m}
      - {alertname: AllotNoLeader, eval_time: 5m}
      - {alertname: AllotNoLeader, eval_time: 10m}
      - alertname: AllotNoLeader
        eval_time: 14m
        exp_alerts:
          - exp_labels: {severity: critical, job: allot}
            exp_annotations:
              summary: "No server leads, so webhooks are not delivered and timers do not run."

  - name: lag is told only while the database is up
    interval: 1m
    input_series:
      - {series: 'allot_replica_lag_seconds{job="allot", instance="a"}', values: 0.5x10 30x10}
      - {series: 'allot_replica_lag_seconds{job="allot", instance="b"}', values: 600x21}
      - {series: 'allot_database_up{job="allot", instance="a"}', values: 1x21}
      - {series: 'allot_database_up{job="allot", instance="b"}', values: 0x21}
    alert_rule_test:
      - {alertname: AllotReplicaLagging, eval_time: 10m}
      - {alertname: AllotReplicaLagging, eval_time: 14m}
      - alertname: AllotReplicaLagging
        eval_time: 17m
        exp_alerts:
          - exp_labels: {severity: warning, job: allot, instance: a}
            exp_annotations:
              summary: "a answers from a fleet that is 30s old."

  - name: errors are a share of all replicas' answers, and refusals are none
    interval: 1m
    input_series:
      - {series: 'allot_responses_total{code="200", job="allot", instance="a"}', values: 0+100x40}
      - {series: 'allot_responses_total{code="200", job="allot", instance="b"}', values: 0+100x40}
      - {series: 'allot_responses_total{code="409", job="allot", instance="a"}', values: 0+100x40}
      - {series: 'allot_responses_total{code="503", job="allot", instance="a"}', values: 0+12x20 340+100x19}
    alert_rule_test:
      - {alertname: AllotRequestsFailing, eval_time: 20m}
      - alertname: AllotRequestsFailing
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: critical, job: allot}
            exp_annotations:
              summary: "25% of requests get a server error."

  - name: slow evaluations count, and slow reports do not
    interval: 1m
    input_series:
      - {series: 'allot_request_duration_seconds_bucket{work="evaluate", le="0.25", job="allot", instance="a"}', values: 0+100x20 2050+50x19}
      - {series: 'allot_request_duration_seconds_bucket{work="evaluate", le="1", job="allot", instance="a"}', values: 0+100x40}
      - {series: 'allot_request_duration_seconds_bucket{work="evaluate", le="+Inf", job="allot", instance="a"}', values: 0+100x40}
      - {series: 'allot_request_duration_seconds_bucket{work="report", le="0.25", job="allot", instance="a"}', values: 0x40}
      - {series: 'allot_request_duration_seconds_bucket{work="report", le="1", job="allot", instance="a"}', values: 0+100x40}
      - {series: 'allot_request_duration_seconds_bucket{work="report", le="+Inf", job="allot", instance="a"}', values: 0+100x40}
    alert_rule_test:
      - {alertname: AllotDecisionsSlow, eval_time: 20m}
      - {alertname: AllotDecisionsSlow, eval_time: 25m}
      - alertname: AllotDecisionsSlow
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: warning, job: allot}
            exp_annotations:
              summary: "More than one evaluation in a hundred takes over 250 ms."

  - name: no commits and quick commits are fine
    interval: 1m
    input_series:
      - {series: 'allot_commit_duration_seconds_bucket{le="1", job="allot", instance="a"}', values: 0x19 0+100x19 1950+50x19}
      - {series: 'allot_commit_duration_seconds_bucket{le="2.5", job="allot", instance="a"}', values: 0x19 0+100x39}
      - {series: 'allot_commit_duration_seconds_bucket{le="+Inf", job="allot", instance="a"}', values: 0x19 0+100x39}
    alert_rule_test:
      - {alertname: AllotCommitsSlow, eval_time: 19m}
      - {alertname: AllotCommitsSlow, eval_time: 39m}
      - alertname: AllotCommitsSlow
        eval_time: 55m
        exp_alerts:
          - exp_labels: {severity: warning, job: allot}
            exp_annotations:
              summary: "More than one commit in a hundred takes over a second. Look at PostgreSQL's disk and standbys."

  - name: only the leader knows of the lag
    interval: 1m
    input_series:
      - {series: 'allot_webhook_lag_seconds{job="allot", instance="a"}', values: 0+60x12 0x5}
      - {series: 'allot_webhook_lag_seconds{job="allot", instance="b"}', values: 0x18}
    alert_rule_test:
      - {alertname: AllotWebhooksBehind, eval_time: 5m}
      - {alertname: AllotWebhooksBehind, eval_time: 10m}
      - alertname: AllotWebhooksBehind
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: warning, job: allot}
            exp_annotations:
              summary: "A webhook has been owed a delivery for 12m 0s. See allot get webhooks."
      - {alertname: AllotWebhooksBehind, eval_time: 14m}

  - name: a webhook that fails is not yet disabled
    interval: 1m
    input_series:
      - {series: 'allot_webhooks{state="DISABLED", job="allot", instance="a"}', values: 0x20 2x20}
      - {series: 'allot_webhooks{state="DISABLED", job="allot", instance="b"}', values: 0x41}
      - {series: 'allot_webhooks{state="FAILING", job="allot", instance="a"}', values: 1x41}
    alert_rule_test:
      - {alertname: AllotWebhooksDisabled, eval_time: 20m}
      - {alertname: AllotWebhooksDisabled, eval_time: 30m}
      - alertname: AllotWebhooksDisabled
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: info, job: allot}
            exp_annotations:
              summary: "Disabled webhooks: 2. See allot get webhooks."

  - name: a node is counted once, and a short rollout not at all
    interval: 1m
    input_series:
      - {series: 'allot_pool_nodes{node_pool="h100", sync="behind", job="allot", instance="a"}', values: 2x40}
      - {series: 'allot_pool_nodes{node_pool="h100", sync="behind", job="allot", instance="b"}', values: 2x40}
      - {series: 'allot_pool_nodes{node_pool="h100", sync="failing", job="allot", instance="a"}', values: 1x40}
      - {series: 'allot_pool_nodes{node_pool="h100", sync="failing", job="allot", instance="b"}', values: 1x40}
      - {series: 'allot_pool_nodes{node_pool="l4", sync="behind", job="allot", instance="a"}', values: 5x20 0x20}
      - {series: 'allot_pool_nodes{node_pool="l4", sync="behind", job="allot", instance="b"}', values: 5x20 0x20}
      - {series: 'allot_pool_nodes{node_pool="l4", sync="unknown", job="allot", instance="a"}', values: 3x40}
      - {series: 'allot_pool_nodes{node_pool="l4", sync="unknown", job="allot", instance="b"}', values: 3x40}
    alert_rule_test:
      - {alertname: AllotNodesOutOfSync, eval_time: 20m}
      - alertname: AllotNodesOutOfSync
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: warning, job: allot, node_pool: h100}
            exp_annotations:
              summary: "Nodes of h100 that lack their policy: 3. See allot get nodes."

  - name: a quarter of a pool is too many, and one in twenty is not
    interval: 1m
    input_series:
      - {series: 'allot_pool_nodes{node_pool="h100", sync="notReady", job="allot", instance="a"}', values: 1x20}
      - {series: 'allot_pool_nodes{node_pool="h100", sync="notReady", job="allot", instance="b"}', values: 1x20}
      - {series: 'allot_pool_nodes{node_pool="h100", sync="inSync", job="allot", instance="a"}', values: 3x20}
      - {series: 'allot_pool_nodes{node_pool="h100", sync="inSync", job="allot", instance="b"}', values: 3x20}
      - {series: 'allot_pool_nodes{node_pool="l4", sync="notReady", job="allot", instance="a"}', values: 1x20}
      - {series: 'allot_pool_nodes{node_pool="l4", sync="notReady", job="allot", instance="b"}', values: 1x20}
      - {series: 'allot_pool_nodes{node_pool="l4", sync="inSync", job="allot", instance="a"}', values: 19x20}
      - {series: 'allot_pool_nodes{node_pool="l4", sync="inSync", job="allot", instance="b"}', values: 19x20}
    alert_rule_test:
      - {alertname: AllotNodesNotReady, eval_time: 10m}
      - alertname: AllotNodesNotReady
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, job: allot, node_pool: h100}
            exp_annotations:
              summary: "25% of the nodes of h100 are not ready."

  - name: drift is told once for a pool
    interval: 1m
    input_series:
      - {series: 'allot_pool_drifted_nodes{node_pool="h100", job="allot", instance="a"}', values: 1x40}
      - {series: 'allot_pool_drifted_nodes{node_pool="h100", job="allot", instance="b"}', values: 1x40}
      - {series: 'allot_pool_drifted_nodes{node_pool="l4", job="allot", instance="a"}', values: 0x40}
      - {series: 'allot_pool_drifted_nodes{node_pool="l4", job="allot", instance="b"}', values: 0x40}
    alert_rule_test:
      - {alertname: AllotNodesDrifted, eval_time: 25m}
      - alertname: AllotNodesDrifted
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: warning, job: allot, node_pool: h100}
            exp_annotations:
              summary: "Nodes of h100 whose hardware differs from its spec: 1."

  - name: a full pool is fine, and one that lost GPUs is not
    interval: 1m
    input_series:
      - {series: 'allot_pool_used_gpus{node_pool="h100", job="allot", instance="a"}', values: 16x40}
      - {series: 'allot_pool_used_gpus{node_pool="h100", job="allot", instance="b"}', values: 16x40}
      - {series: 'allot_pool_capacity_gpus{node_pool="h100", job="allot", instance="a"}', values: 16x20 8x19}
      - {series: 'allot_pool_capacity_gpus{node_pool="h100", job="allot", instance="b"}', values: 16x20 8x19}
    alert_rule_test:
      - {alertname: AllotPoolOvercommitted, eval_time: 20m}
      - {alertname: AllotPoolOvercommitted, eval_time: 30m}
      - alertname: AllotPoolOvercommitted
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: warning, job: allot, node_pool: h100}
            exp_annotations:
              summary: "h100 is booked 8 GPUs beyond what it has."

  - name: waiting within a guarantee counts, but not to borrow, and not for a group
    interval: 1m
    input_series:
      - {series: 'allot_quota_guaranteed_gpus{node_pool="h100", team="speech", group="false", job="allot", instance="a"}', values: 8x60}
      - {series: 'allot_quota_guaranteed_gpus{node_pool="h100", team="speech", group="false", job="allot", instance="b"}', values: 8x60}
      - {series: 'allot_quota_used_gpus{node_pool="h100", team="speech", group="false", job="allot", instance="a"}', values: 4x60}
      - {series: 'allot_quota_used_gpus{node_pool="h100", team="speech", group="false", job="allot", instance="b"}', values: 4x60}
      - {series: 'allot_quota_waiting_gpus{node_pool="h100", team="speech", group="false", job="allot", instance="a"}', values: 4x60}
      - {series: 'allot_quota_waiting_gpus{node_pool="h100", team="speech", group="false", job="allot", instance="b"}', values: 4x60}
      - {series: 'allot_quota_guaranteed_gpus{node_pool="h100", team="vision", group="false", job="allot", instance="a"}', values: 8x60}
      - {series: 'allot_quota_used_gpus{node_pool="h100", team="vision", group="false", job="allot", instance="a"}', values: 6x60}
      - {series: 'allot_quota_waiting_gpus{node_pool="h100", team="vision", group="false", job="allot", instance="a"}', values: 4x60}
      - {series: 'allot_quota_guaranteed_gpus{node_pool="h100", team="search", group="false", job="allot", instance="a"}', values: 8x60}
      - {series: 'allot_quota_used_gpus{node_pool="h100", team="search", group="false", job="allot", instance="a"}', values: 0x60}
      - {series: 'allot_quota_waiting_gpus{node_pool="h100", team="search", group="false", job="allot", instance="a"}', values: 0x60}
      - {series: 'allot_quota_guaranteed_gpus{node_pool="h100", team="research", group="true", job="allot", instance="a"}', values: 24x60}
      - {series: 'allot_quota_used_gpus{node_pool="h100", team="research", group="true", job="allot", instance="a"}', values: 10x60}
      - {series: 'allot_quota_waiting_gpus{node_pool="h100", team="research", group="true", job="allot", instance="a"}', values: 8x60}
    alert_rule_test:
      - {alertname: AllotGuaranteeUnmet, eval_time: 25m}
      - alertname: AllotGuaranteeUnmet
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: warning, job: allot, node_pool: h100, team: speech}
            exp_annotations:
              summary: "speech waits for 4 GPUs of h100 that it is guaranteed."

  - name: hours of waiting are fine, and more than a day is not
    interval: 1m
    input_series:
      - {series: 'allot_pool_longest_wait_seconds{node_pool="h100", job="allot", instance="a"}', values: 88800+60x20}
      - {series: 'allot_pool_longest_wait_seconds{node_pool="h100", job="allot", instance="b"}', values: 88800+60x20}
      - {series: 'allot_pool_longest_wait_seconds{node_pool="l4", job="allot", instance="a"}', values: 36000+60x20}
      - {series: 'allot_pool_longest_wait_seconds{node_pool="l4", job="allot", instance="b"}', values: 36000+60x20}
    alert_rule_test:
      - {alertname: AllotLongWait, eval_time: 10m}
      - alertname: AllotLongWait
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: info, job: allot, node_pool: h100}
            exp_annotations:
              summary: "An allocation has waited 1d 1h 0m 0s for h100."
