#include "recent_changes.h"

#include "bounds.h"

#define MOST_RECENT_BYTES (32L << 20)

static void forget_oldest(RecentChanges *recent)
{
    Change *oldest = &recent->ring[recent->first++ % MOST_RECENT_CHANGES];
    recent->bytes -= change_bytes(oldest);
    change_clear(oldest);
}

void recent_changes_add(RecentChanges *recent, const Change *change)
{
    while (recent->end - recent->first == MOST_RECENT_CHANGES || recent->bytes > MOST_RECENT_BYTES)
        forget_oldest(recent);
    if (recent->first == recent->end)
        recent->first = recent->end = change->revision;
    g_assert(change->revision == recent->end);
    recent->ring[recent->end++ % MOST_RECENT_CHANGES] = change_copy(change);
    recent->bytes += change_bytes(change);
}

void recent_changes_clear(RecentChanges *recent)
{
    while (recent->first < recent->end)
        forget_oldest(recent);
}

bool recent_changes_read(const RecentChanges *recent, int64_t after, guint limit, GArray *changes)
{
    if (after + 1 < recent->first || after + 1 >= recent->end)
        return false;
    size_t bytes = 0;
    for (int64_t revision = after + 1;
         revision < recent->end && revision <= after + limit && bytes < MAX_READ_BYTES; revision++) {
        Change copy = change_copy(&recent->ring[revision % MOST_RECENT_CHANGES]);
        bytes += change_bytes(&copy);
        g_array_append_val(changes, copy);
    }
    return true;
}
