#include "private_postgres.h"

#include "command.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <glob.h>
#include <grp.h>
#include <libpq-fe.h>
#include <pwd.h>
#include <stdbool.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/wait.h>

/* PostgreSQL reaches its folder through an inherited descriptor. That works for a user who may not enter the
 * folders above it, such as /root, and keeps the socket's path short however deep the folder is. */
#define INHERITED 3
static const char INHERITED_FOLDER[] = "/proc/self/fd/" G_STRINGIFY(INHERITED);

#define START_TIMEOUT (120L * G_USEC_PER_SEC)
#define LOCKED_TIMEOUT (10L * G_USEC_PER_SEC)
#define PAUSE (G_USEC_PER_SEC / 100)

struct PrivatePostgres {
    char *folder;
    char *programs;
    char *url;
    int lock;
    int log;
    int data;
    uid_t user;
    gid_t group;
    GPid server;
};

static bool fail(GError **error, const char *action, const char *path)
{
    g_set_error(error, COMMAND_ERROR, 0, "cannot %s %s: %s", action, path, g_strerror(errno));
    return false;
}

static bool fail_with_log(const PrivatePostgres *postgres, const char *what, GError **error)
{
    g_autofree char *path = g_build_filename(postgres->folder, "postgres.log", NULL);
    g_autofree char *log = NULL;
    g_file_get_contents(path, &log, NULL, NULL);
    g_autofree char *text = g_utf8_make_valid(log ? g_strstrip(log) : "", -1);
    g_set_error(error, COMMAND_ERROR, 0, "%s; %s says:\n%s", what, path, text);
    return false;
}

/* Debian keeps the server's programs off the PATH, a folder for each version. A database needs its own. */
static bool find_programs(PrivatePostgres *postgres, GError **error)
{
    g_autofree char *version_path = g_build_filename(postgres->folder, "postgres", "PG_VERSION", NULL);
    g_autofree char *version = NULL;
    g_file_get_contents(version_path, &version, NULL, NULL);
    g_autofree char *pattern =
        g_strdup_printf("/usr/lib/postgresql/%s/bin/initdb", version ? g_strstrip(version) : "*");
    glob_t found;
    g_autofree char *initdb = glob(pattern, 0, NULL, &found) == 0
                                  ? g_strdup(found.gl_pathv[found.gl_pathc - 1])
                                  : g_find_program_in_path("initdb");
    globfree(&found);
    if (!initdb) {
        g_set_error(error, COMMAND_ERROR, 0,
                    "PostgreSQL's initdb was not found; install the package postgresql");
        return false;
    }
    postgres->programs = g_path_get_dirname(initdb);
    return true;
}

static void become_postgres(void *data)
{
    const PrivatePostgres *postgres = data;
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    /* Its own session, so that Ctrl-C stops allot first. */
    setsid();
    if (geteuid() == 0 &&
        (setgroups(0, NULL) != 0 || setgid(postgres->group) != 0 || setuid(postgres->user) != 0))
        _exit(EXIT_FAILED);
    prctl(PR_SET_PDEATHSIG, SIGINT);
}

static GPid spawn(PrivatePostgres *postgres, const char **argv, int folder, GError **error)
{
    g_autofree char *program = g_build_filename(postgres->programs, argv[0], NULL);
    argv[0] = program;
    const char *const environment[] = {"LC_ALL=C", "PATH=/usr/bin:/bin", NULL};
    GPid child = 0;
    g_spawn_async_with_pipes_and_fds("/", argv, environment, G_SPAWN_DO_NOT_REAP_CHILD, become_postgres,
                                     postgres, -1, postgres->log, postgres->log, &folder, &(int){INHERITED},
                                     1, &child, NULL, NULL, NULL, error);
    return child;
}

/* Made under another name first, so that an interrupted start leaves no half of a database. */
static bool initialise(PrivatePostgres *postgres, const char *path, GError **error)
{
    g_autofree char *draft = g_strconcat(path, ".XXXXXX", NULL);
    if (!g_mkdtemp(draft) || chown(draft, postgres->user, postgres->group) != 0)
        return fail(error, "make", draft);
    int folder = open(draft, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    const char *argv[] = {"initdb", "-D", INHERITED_FOLDER, "-U",          "allot", "-A",
                          "trust",  "-E", "UTF8",           "--no-locale", NULL};
    GPid child = spawn(postgres, argv, folder, error);
    close(folder);
    int status = 0;
    if (!child)
        return false;
    if (waitpid(child, &status, 0) < 0 || status != 0)
        return fail_with_log(postgres, "initdb failed", error);
    return g_rename(draft, path) == 0 || fail(error, "make", path);
}

static bool prepare(PrivatePostgres *postgres, GError **error)
{
    g_autofree char *data = g_build_filename(postgres->folder, "postgres", NULL);
    g_autofree char *log = g_build_filename(postgres->folder, "postgres.log", NULL);
    if (g_mkdir_with_parents(postgres->folder, 0700) != 0 ||
        (postgres->lock = open(postgres->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)) < 0)
        return fail(error, "make", postgres->folder);
    if (flock(postgres->lock, LOCK_EX | LOCK_NB) != 0) {
        g_set_error(error, COMMAND_ERROR, 0, "another allot dev is using %s", postgres->folder);
        return false;
    }
    if ((postgres->log = open(log, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0600)) < 0)
        return fail(error, "write", log);
    if (!find_programs(postgres, error) ||
        (!g_file_test(data, G_FILE_TEST_EXISTS) && !initialise(postgres, data, error)))
        return false;
    return (postgres->data = open(data, O_RDONLY | O_DIRECTORY | O_CLOEXEC)) >= 0 ||
           fail(error, "open", data);
}

/* True while the socket belongs to this server, not to one that a killed allot left shutting down. */
static bool is_ready(const PrivatePostgres *postgres)
{
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d/postmaster.pid", postgres->data);
    g_autofree char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) &&
           g_ascii_strtoll(text, NULL, 10) == postgres->server && PQping(postgres->url) == PQPING_OK;
}

static bool launch(PrivatePostgres *postgres, GError **error)
{
    postgres->url = g_strdup_printf(
        "host=/proc/self/fd/%d port=5432 user=allot dbname=postgres sslmode=disable", postgres->data);
    gint64 began = g_get_monotonic_time();
    for (gint64 waited = 0; waited < START_TIMEOUT; waited = g_get_monotonic_time() - began) {
        const char *argv[] = {"postgres", "-D", INHERITED_FOLDER, "-k", INHERITED_FOLDER, "-h",
                              "",         "-p", "5432",           NULL};
        if (!postgres->server && !(postgres->server = spawn(postgres, argv, postgres->data, error)))
            return false;
        if (is_ready(postgres))
            return true;
        g_usleep(PAUSE);
        if (waitpid(postgres->server, NULL, WNOHANG) != 0) {
            postgres->server = 0;
            if (waited > LOCKED_TIMEOUT || ftruncate(postgres->log, 0) != 0)
                break;
        }
    }
    return fail_with_log(postgres, "PostgreSQL did not start", error);
}

PrivatePostgres *private_postgres_start(const char *folder, GError **error)
{
    g_autoptr(PrivatePostgres) postgres = g_new(PrivatePostgres, 1);
    *postgres = (PrivatePostgres){
        .folder = g_strdup(folder), .lock = -1, .log = -1, .data = -1, .user = geteuid(), .group = getegid()};
    const struct passwd *account = NULL;
    if (postgres->user == 0 && ((account = getpwnam("postgres")) || (account = getpwnam("nobody")))) {
        postgres->user = account->pw_uid;
        postgres->group = account->pw_gid;
    }
    return prepare(postgres, error) && launch(postgres, error) ? g_steal_pointer(&postgres) : NULL;
}

void private_postgres_stop(PrivatePostgres *postgres)
{
    if (postgres->server && kill(postgres->server, SIGINT) == 0)
        waitpid(postgres->server, NULL, 0);
    const int descriptors[] = {postgres->data, postgres->log, postgres->lock};
    for (size_t i = 0; i < G_N_ELEMENTS(descriptors); i++)
        if (descriptors[i] >= 0)
            close(descriptors[i]);
    g_free(postgres->folder);
    g_free(postgres->programs);
    g_free(postgres->url);
    g_free(postgres);
}

const char *private_postgres_url(const PrivatePostgres *postgres)
{
    return postgres->url;
}
