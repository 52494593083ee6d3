/* Every limit on what allot accepts. docs/api.md states them for users. */
#pragma once

#include <stdint.h>

/* Documents */
#define MAX_BODY_BYTES (16L << 20)
#define MAX_NESTING 64
#define MAX_YAML_NODES 2000000 /* after aliases are expanded */
#define MAX_APPLY_ITEMS 50000
#define MAX_LIST_LENGTH 1000
#define MAX_NAME_LENGTH 253
#define MAX_TEXT_LENGTH 4096
#define MAX_PROBLEMS 200
#define MAX_PAGE_SIZE 5000
#define DEFAULT_PAGE_SIZE 500
#define MAX_REPORT_ROWS 100000
#define MAX_REPORT_STEPS 10000

/* The fleet */
#define MAX_TREE_DEPTH 16
#define MAX_GPUS_PER_NODE 128
#define MAX_SHARED_CLIENTS 48
#define MAX_MIG_PARTITIONS 16
#define MAX_COPIES 100000
#define MAX_BORROW_PERCENT 10000
#define MAX_PRIORITY 2000000000
#define MAX_SECONDS (10L * 366 * 24 * 3600)

/* Amounts. These bound a pool's totals too, so that sums of a few stay far inside 64 bits. */
#define MAX_GPUS INT64_C(1000000)
#define MAX_SLOTS (MAX_GPUS * MAX_SHARED_CLIENTS * MAX_MIG_PARTITIONS)
#define MAX_MILLICORES INT64_C(1000000000000)
#define MAX_MEMORY_BYTES (INT64_C(1) << 58)

/* The server */
#define MAX_WAIT_SECONDS 300
#define MAX_CONNECTIONS 50000
#define MAX_REQUESTS_PER_SECOND 1000000
#define MAX_WAITING_REPORTS 32
#define MAX_WRITES_PER_COMMIT 512
#define MAX_UNREAD_BODY_BYTES (512L << 20) /* of all the requests under way */

/* Defaults of the server's options */
#define DEFAULT_QUEUED_WRITES 20000
#define DEFAULT_IDLE_SECONDS 120
#define DEFAULT_REQUEST_SECONDS 30
#define DEFAULT_EVENT_DAYS 30
#define DEFAULT_HISTORY_DAYS 90
#define DEFAULT_USAGE_DAYS 1100
