#include "state_dir.h"

#include "command.h"
#include "file_swap.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

struct StateDir {
    char *path;
    int lock;
};

StateDir *state_dir_open(const char *path, GError **error)
{
    g_autoptr(StateDir) state = g_new(StateDir, 1);
    *state = (StateDir){g_strdup(path), -1};
    g_autofree char *lock = state_dir_path(state, "lock");
    if (g_mkdir_with_parents(path, 0700) == 0 &&
        (state->lock = open(lock, O_RDWR | O_CREAT | O_CLOEXEC, 0600)) >= 0 &&
        flock(state->lock, LOCK_EX | LOCK_NB) == 0)
        return g_steal_pointer(&state);
    g_set_error(error, COMMAND_ERROR, 0, "cannot keep state in %s: %s; choose another --state-dir", path,
                errno == EWOULDBLOCK ? "another agent is using it" : g_strerror(errno));
    return NULL;
}

void state_dir_close(StateDir *state)
{
    if (state->lock >= 0)
        close(state->lock);
    g_free(state->path);
    g_free(state);
}

char *state_dir_path(const StateDir *state, const char *name)
{
    return g_build_filename(state->path, name, NULL);
}

json_t *state_dir_load(const StateDir *state, const char *name)
{
    g_autofree char *path = state_dir_path(state, name);
    return json_load_file(path, 0, NULL);
}

void state_dir_save(const StateDir *state, const char *name, const json_t *document)
{
    g_autofree char *path = state_dir_path(state, name);
    g_autofree char *text = json_dumps(document, 0);
    g_autoptr(GError) error = NULL;
    if (!file_holds(&(FileContent){path, text}) && !file_replace(path, text, strlen(text), 0600, &error))
        g_message("%s", error->message);
}
