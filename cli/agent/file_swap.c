#include "file_swap.h"

#include "command.h"

#include <errno.h>
#include <jansson.h>
#include <sys/stat.h>
#include <unistd.h>

bool file_holds(const FileContent *file)
{
    g_autofree char *held = NULL;
    gsize length = 0;
    return g_file_test(file->path, G_FILE_TEST_IS_REGULAR) &&
           g_file_get_contents(file->path, &held, &length, NULL) && length == strlen(file->content) &&
           g_str_equal(held, file->content);
}

bool file_replace(const char *path, const char *content, size_t length, int mode, GError **error)
{
    struct stat facts;
    if (stat(path, &facts) == 0)
        mode = (int)(facts.st_mode & ACCESSPERMS);
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0755);
    if (g_file_set_contents_full(path, content, (gssize)length,
                                 G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, mode, error))
        return true;
    g_prefix_error(error, "cannot write %s: ", path);
    return false;
}

static bool remove_if_present(const char *path, GError **error)
{
    if (unlink(path) == 0 || errno == ENOENT || errno == ENOTDIR)
        return true;
    g_set_error(error, COMMAND_ERROR, 0, "cannot remove %s: %s", path, g_strerror(errno));
    return false;
}

/* The content in base64, since it may be anything, or null for a file that does not exist. */
static json_t *record_content(const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return json_null();
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        g_set_error(error, COMMAND_ERROR, 0, "cannot write %s: it is not a regular file", path);
        return NULL;
    }
    g_autofree char *content = NULL;
    gsize length = 0;
    if (!g_file_get_contents(path, &content, &length, error))
        return NULL;
    g_autofree char *encoded = g_base64_encode((const guchar *)content, length);
    return json_string(encoded);
}

static bool restore_content(const char *path, const json_t *recorded, GError **error)
{
    if (!json_is_string(recorded))
        return remove_if_present(path, error);
    gsize length = 0;
    g_autofree guchar *content = g_base64_decode(json_string_value(recorded), &length);
    return file_replace(path, (const char *)content, length, 0644, error);
}

static bool is_as_recorded(const char *path, const json_t *recorded)
{
    json_auto_t *present = record_content(path, NULL);
    return json_equal(present, recorded);
}

bool file_swap_begin(const char *journal, const FileContent *files, size_t count, GError **error)
{
    json_auto_t *before = json_object();
    for (size_t i = 0; i < count; i++) {
        json_t *recorded = record_content(files[i].path, error);
        if (!recorded)
            return false;
        json_object_set_new(before, files[i].path, recorded);
    }
    g_autofree char *text = json_dumps(before, 0);
    bool written = file_replace(journal, text, strlen(text), 0600, error);
    for (size_t i = 0; written && i < count; i++)
        written = file_replace(files[i].path, files[i].content, strlen(files[i].content), 0644, error);
    return written;
}

bool file_swap_commit(const char *journal, GError **error)
{
    return remove_if_present(journal, error);
}

bool file_swap_undo(const char *journal, GError **error)
{
    json_auto_t *before = json_load_file(journal, 0, NULL);
    bool restored = true;
    const char *path;
    json_t *recorded;
    /* One file that cannot be put back is no reason to leave the others. */
    json_object_foreach (before, path, recorded)
        if (!is_as_recorded(path, recorded) && !restore_content(path, recorded, restored ? error : NULL))
            restored = false;
    return restored && remove_if_present(journal, error);
}
