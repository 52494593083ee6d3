/* One named config of mig-parted: a list of entries that each say how some of a node's GPUs are divided. */
#pragma once

#include "part.h"

#include <glib.h>

typedef struct {
    char *profile;        /* NULL if MIG is off */
    uint32_t counts;      /* bit N is set if an entry makes N partitions on a GPU */
    bool is_by_index;     /* no entry is for all devices */
    bool is_by_model;     /* an entry has a device-filter */
    const char *obstacle; /* why no sharing config can say this; NULL if one can */
} MigLayout;

/* False if it is refused. Either way the layout must be cleared. */
bool mig_layout_read(Part entries, MigLayout *layout);
void mig_layout_clear(MigLayout *layout);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MigLayout, mig_layout_clear)
