/* The objects that allot keeps. Once in a fleet an object never changes, so threads share it by reference. */
#pragma once

#include "amounts.h"

typedef enum {
    KIND_ACCELERATOR_TYPE,
    KIND_ACCELERATOR_SPEC,
    KIND_SHARING_CONFIG,
    KIND_CLUSTER,
    KIND_NODE_POOL,
    KIND_NODE,
    KIND_PRIORITY_CLASS,
    KIND_TEAM_QUOTA,
    KIND_ALLOCATION,
    KIND_WEBHOOK,
    KIND_TOKEN,
    KIND_COUNT,
} Kind;

/* Milliseconds since 1970, or 0 for none. */
typedef int64_t Time;
#define SECOND INT64_C(1000)
#define DAY (86400 * SECOND)
#define NEVER INT64_MAX

typedef enum { FLAG_ABSENT, FLAG_FALSE, FLAG_TRUE } OptionalFlag;

typedef struct {
    Kind kind;
    gatomicrefcount references;
    char *name;
    char *uid;
    size_t bytes; /* about as long as its JSON; known once it has been put in a fleet, or read back */
    int64_t revision;
    Time created_at;
    Time updated_at;
    char *description;
    Pairs labels;
    Pairs annotations;
} Object;

typedef struct {
    char *size;
    int64_t partitions;
} MigProfile;

typedef struct {
    Object meta;
    int64_t memory;
    char *min_driver_version;
    int64_t max_mps_clients;
    LIST(MigProfile) mig_profiles;
    Texts product_names;
} AcceleratorType;

typedef struct {
    Object meta;
    char *type;
    int64_t count;
    char *driver_version;
    OptionalFlag install_gpu_drivers;
} AcceleratorSpec;

typedef enum { SHARING_NONE, SHARING_TIME, SHARING_MPS } SharingStrategy;

typedef struct {
    SharingStrategy strategy;
    int64_t clients;
    char *partition_size;
} Sharing;

typedef struct {
    Object meta;
    Sharing sharing;
} SharingConfig;

#define DEFAULT_CLUSTER "default"

typedef struct {
    Object meta;
    bool fair_share;
    bool idle_resource_sharing;
    int64_t preemption_grace_seconds;
    int64_t max_overtake_seconds;
    int64_t node_timeout_seconds;
} Cluster;

#define PRICE_DECIMALS 6

typedef struct {
    int64_t batch_size;
} RolloutPlan;

typedef struct {
    Object meta;
    char *cluster;
    char *accelerator_spec;
    char *sharing_config;
    OptionalFlag install_gpu_drivers;
    char *instance_type;
    Amounts node_resources;
    Amounts capacity;
    int64_t covered_resources; /* Resources, or ABSENT */
    bool placement;
    Pairs node_labels;
    int64_t price_per_gpu_hour;
    RolloutPlan rollout;
} NodePool;

/* See setup.h. */
typedef struct {
    char *version; /* a hash of the rest; NULL if the setup is absent */
    Sharing sharing;
    int64_t partitions;
    char *driver_version;
    OptionalFlag install_gpu_drivers;
} Setup;

typedef struct {
    char *uuid;
    char *profile;
} MigDevice;

typedef struct {
    int64_t index;
    char *uuid;
    char *product;
    int64_t memory;
    LIST(MigDevice) mig_devices;
} Gpu;

typedef struct {
    char *driver_version;
    LIST(Gpu) gpus;
} Hardware;

/* What a node's agent last said. */
typedef struct {
    Hardware hardware;
    char *hardware_error;
    Texts busy; /* the UUIDs of devices that run work that nobody has booked */
    char *applied_setup;
    char *error;
    char *failed_setup;
} NodeReport;

typedef enum { NODE_UNREPORTED, NODE_READY, NODE_SILENT } Readiness;

typedef struct {
    Readiness readiness;
    NodeReport report;
    Setup pinned; /* see rollout.h */
    OptionalFlag in_wave;
} NodeStatus;

typedef struct {
    Object meta;
    char *node_pool;
    bool schedulable;
    NodeStatus status;
} Node;

typedef struct {
    Object meta;
    int64_t priority;
} PriorityClass;

typedef enum { LEND_AND_BORROW, LEND, DONT_LEND } LendingStrategy;
typedef enum { PREEMPT_LOWER_PRIORITY, PREEMPT_NEVER } OwnPreemption;
typedef enum { ACTIVATION_ENABLED, ACTIVATION_DISABLED } Activation;

typedef struct {
    LendingStrategy strategy;
    int64_t borrow_limit; /* a percentage, or UNLIMITED */
    AmountsByPool absolute_borrow_limits;
    AmountsByPool absolute_lend_limits;
} Lending;

typedef struct {
    Object meta;
    char *parent;
    AmountsByPool resources;
    Lending lending;
    OwnPreemption preempt_team_tasks;
    int64_t fair_share_weight;
    Activation activation_state;
    int64_t max_priority;
    Texts namespaces;
} TeamQuota;

typedef enum {
    STATE_PENDING,
    STATE_ADMITTED,
    STATE_PREEMPTING,
    STATE_RELEASED,
    STATE_PREEMPTED,
    STATE_EXPIRED,
} State;

/* What a request asks for: all that a decision depends on. */
typedef struct {
    char *team;
    Amounts resources; /* of one copy */
    int64_t count;
    Texts node_pools;
    char *cluster;
    char *node;
    char *accelerator_type;
    char *driver_version;
    char *accelerator_spec;
    char *priority_class;
    int64_t priority;
    bool preemptible;
} Demand;

/* Slots on one device, in the size that its node has. */
typedef struct {
    int64_t gpu;
    int64_t partition;
    int64_t slots;
} DeviceShare;

/* Where one copy runs. Those on the same node are next to each other. */
typedef struct {
    char *node;
    LIST(DeviceShare) shares;
} Place;
typedef LIST(Place) Places;

/* What an allocation holds, or has reserved. */
typedef struct {
    char *node_pool;
    int64_t slots; /* of one copy */
    int64_t slots_per_gpu;
    int64_t revision; /* orders bookings by when they were made */
    Places places;
    Time give_up_at; /* of a reservation whose devices may never be left, since a victim can hang */
} Booking;

/* In the order of how dear a victim is. */
typedef enum { CAUSE_NONE, CAUSE_RECLAIM, CAUSE_PRIORITY, CAUSE_DRAIN } PreemptionCause;

/* For whom an allocation is being evicted, or last was. */
typedef struct {
    char *by; /* an allocation, or the node that is drained */
    char *team;
    int64_t arrival;
    PreemptionCause cause;
    Time deadline;
} Preemption;

typedef struct {
    State state;
    Time since;
    int64_t arrival; /* the revision that made it: its age, and an id that is quick to compare */
    Booking booking;
    Time queued_at; /* when it last began to wait */
    Time admitted_at;
    Time amended_at;     /* when it was last edited, since it was admitted */
    int64_t used_before; /* GPU-milliseconds from its admission until then */
    Time lease_expires_at;
    Preemption preemption;
    int64_t evictions;
    LIST(int64_t) displacers; /* the arrivals of those that had it evicted, latest first */
    Time backoff_until;       /* it may not evict others before this */
    int64_t last_backoff;     /* how long that was, in milliseconds; the next is twice as long */
} AllocationStatus;

typedef struct {
    Object meta;
    Demand demand;
    char *user;
    bool queue;
    bool requeue;
    OptionalFlag adopted;
    int64_t lease_seconds;
    int64_t max_run_seconds;
    AllocationStatus status;
} Allocation;

typedef struct {
    Object meta;
    char *url;
    char *secret;
    char *node;
    char *node_pool;
    Texts event_types;
    char *previous_secret; /* also signs, until the time below */
    Time previous_secret_expires_at;
    Time redelivered_at;
} Webhook;

typedef enum { ROLE_NONE, ROLE_ADMIN, ROLE_VIEWER, ROLE_TEAM, ROLE_AGENT } Role;

typedef struct {
    Object meta;
    Role role;
    char *team;
    char *cluster;
    char *node_pool;
    char *node;
    Time expires_at;
    int64_t requests_per_second;
    char *secret; /* as a user gave it: no fleet holds a token with one */
    char *secret_hash;
} Token;

/* A new object with every field at its default. */
void *object_new(Kind kind);
/* A copy that may be changed until it is put in a fleet. */
void *object_copy(const void *object);
void *object_ref(const void *object);
void object_unref(void *object);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Object, object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Allocation, object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Token, object_unref)

/* Sets its `bytes`. */
void object_measure(Object *object);

/* Whether a user would see no difference in what they wrote; what allot records is not compared. */
bool object_same_spec(const Object *left, const Object *right);

/* False for NULL and for an allocation that has ended. */
bool object_is_live(const Object *object);

/* Replaces an owned string. */
void text_set(char **text, const char *value);
