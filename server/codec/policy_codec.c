#include "policy_codec.h"

#include "encode.h"
#include "place_codec.h"
#include "setup.h"

#include <pthread.h>

#define DIGEST_BYTES 32

typedef struct {
    uint64_t generation;
    GBytes *text;
    guint8 digest[DIGEST_BYTES];
} Teams;

struct PolicyCache {
    pthread_mutex_t lock;
    GHashTable *teams; /* pool name → Teams */
};

static void teams_free(void *teams)
{
    g_bytes_unref(((Teams *)teams)->text);
    g_free(teams);
}

PolicyCache *policy_cache_new(void)
{
    PolicyCache *cache = g_new(PolicyCache, 1);
    pthread_mutex_init(&cache->lock, NULL);
    cache->teams = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, teams_free);
    return cache;
}

void policy_cache_free(PolicyCache *cache)
{
    g_hash_table_unref(cache->teams);
    pthread_mutex_destroy(&cache->lock);
    g_free(cache);
}

void account_encode_terms(GString *out, const Pool *pool, const Account *team)
{
    Units limit;
    Resources limited = 0;
    FOR_EACH_RESOURCE (r) {
        limit.of[r] = account_limit(team, r);
        if (limit.of[r] < UNLIMITED)
            limited |= RESOURCE_BIT(r) & pool->covered;
    }
    out_text(out, "strategy", LENDING_STRATEGY_NAMES[team->quota->lending.strategy]);
    units_encode(out, "guaranteed", &team->guaranteed, pool->covered, pool->slots_per_gpu);
    if (limited)
        units_encode(out, "limit", &limit, limited, pool->slots_per_gpu);
}

static Teams *render_teams(const Pool *pool)
{
    GString *out = g_string_new(",\"teams\":[");
    g_autoptr(GPtrArray) accounts = policy_teams(pool);
    FOR_EACH_POINTER (const Account, team, accounts) {
        out_object(out, NULL);
        out_text(out, "name", account_name(team));
        account_encode_terms(out, pool, team);
        out_end_object(out);
    }
    g_string_append(out, "]}");

    Teams *teams = g_new(Teams, 1);
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)out->str, (gssize)out->len);
    g_checksum_get_digest(checksum, teams->digest, &(gsize){DIGEST_BYTES});
    teams->generation = pool->generation;
    teams->text = g_string_free_to_bytes(out);
    return teams;
}

static GBytes *cached_teams(PolicyCache *cache, const Pool *pool, GChecksum *checksum)
{
    pthread_mutex_lock(&cache->lock);
    Teams *teams = g_hash_table_lookup(cache->teams, pool->name);
    if (!teams || teams->generation != pool->generation) {
        teams = render_teams(pool);
        g_hash_table_insert(cache->teams, g_strdup(pool->name), teams);
    }
    GBytes *text = g_bytes_ref(teams->text);
    g_checksum_update(checksum, teams->digest, DIGEST_BYTES);
    pthread_mutex_unlock(&cache->lock);
    return text;
}

static void encode_head(GString *out, const Policy *policy)
{
    const Pool *pool = policy->pool;
    out_object(out, NULL);
    out_text(out, "node", policy->node ? policy->node->meta.name : NULL);
    out_text(out, "nodePool", pool->name);
    out_text(out, "cluster", pool->config->cluster);

    out_object(out, "accelerator");
    out_text(out, "type", pool->spec->type);
    out_integer(out, "count", pool->spec->count);
    out_text(out, "driverVersion", policy->setup->driver_version ? policy->setup->driver_version : "DEFAULT");
    out_flag(out, "installGpuDrivers", policy->setup->install_gpu_drivers == FLAG_TRUE);
    out_end_object(out);

    out_object(out, "sharing");
    record_encode_members(out, SHARING_FIELDS, &policy->setup->sharing, FORM_PUBLIC);
    out_integer(out, "slotsPerGpu", setup_slots_per_gpu(policy->setup));
    out_end_object(out);
    out_text(out, "setupVersion", policy->setup->version);
    if (policy->node && pool->config->placement)
        host_encode_allocations(out, floor_host(&pool->floor, policy->node->meta.name), pool);
}

PolicyText policy_render(PolicyCache *cache, const Policy *policy, bool with_teams)
{
    PolicyText text = {.head = g_string_sized_new(511)};
    encode_head(text.head, policy);
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)text.head->str, (gssize)text.head->len);
    text.tail = with_teams ? cached_teams(cache, policy->pool, checksum) : g_bytes_new_static("}", 1);
    g_strlcpy(text.version, g_checksum_get_string(checksum), sizeof text.version);
    out_text(text.head, "version", text.version);
    return text;
}

void policy_text_clear(PolicyText *text)
{
    if (text->head)
        g_string_free(g_steal_pointer(&text->head), TRUE);
    g_clear_pointer(&text->tail, g_bytes_unref);
}
