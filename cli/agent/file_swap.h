/* Replaces a set of files so that they can all be put back, even after a crash.
 *
 * What they held is first written to a journal. Until that is gone, the swap is not final. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *path;
    char *content;
} FileContent;

bool file_holds(const FileContent *file);

/* A reader sees the old content or the new, never a part. `mode` is for a file that does not exist yet. */
bool file_replace(const char *path, const char *content, size_t length, int mode, GError **error);

/* Whether or not it succeeds, follow it with one of the two below. */
bool file_swap_begin(const char *journal, const FileContent *files, size_t count, GError **error);
bool file_swap_commit(const char *journal, GError **error);
/* Does nothing if no swap is under way. */
bool file_swap_undo(const char *journal, GError **error);
