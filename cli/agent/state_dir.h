/* What an agent remembers across a restart: a folder of small files, which one agent uses at a time. */
#pragma once

#include <glib.h>
#include <jansson.h>

typedef struct StateDir StateDir;

StateDir *state_dir_open(const char *path, GError **error);
void state_dir_close(StateDir *state);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StateDir, state_dir_close)

char *state_dir_path(const StateDir *state, const char *name);

/* NULL if there is no such document, or it is damaged. */
json_t *state_dir_load(const StateDir *state, const char *name);

/* A failure is only logged: an agent that cannot remember can still obey. */
void state_dir_save(const StateDir *state, const char *name, const json_t *document);
