#include "handshakes.h"

#include "lock.h"
#include "thread.h"

#include <errno.h>
#include <glib.h>
#include <gnutls/gnutls.h>
#include <stdbool.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#define EVENTS_AT_ONCE 64

DECLARE_LOCK(lock);
struct Handshakes {
    pthread_t thread;
    int epoll;
    int stop;
    pthread_mutex_t lock;
    GHashTable *waiting GUARDED_BY(lock); /* a set of Handshake */
    bool stopped GUARDED_BY(lock);
};

struct Handshake {
    Handshakes *all;
    struct MHD_Connection *connection;
    gnutls_session_t session;
    int socket;
    bool done;
};

static bool is_done(Handshake *handshake)
{
    /* A session has no description until then. */
    char *description = handshake->done ? NULL : gnutls_session_get_desc(handshake->session);
    handshake->done |= description != NULL;
    gnutls_free(description);
    return handshake->done;
}

static void await_client(Handshake *handshake)
{
    Handshakes *all = handshake->all;
    LOCK(all, lock);
    if (!all->stopped && epoll_ctl(all->epoll, EPOLL_CTL_ADD, handshake->socket,
                                   &(struct epoll_event){EPOLLIN, {.ptr = handshake}}) == 0) {
        g_hash_table_add(all->waiting, handshake);
        MHD_suspend_connection(handshake->connection);
    }
    UNLOCK(all, lock);
}

static ssize_t pull(gnutls_transport_ptr_t data, void *buffer, size_t size)
{
    Handshake *handshake = data;
    ssize_t received = recv(handshake->socket, buffer, size, 0);
    if (received < 0 && errno == EAGAIN) {
        if (!is_done(handshake))
            await_client(handshake);
        errno = EAGAIN;
    }
    return received;
}

static void resume(void *data, G_GNUC_UNUSED void *same, G_GNUC_UNUSED void *unused)
{
    const Handshake *handshake = data;
    epoll_ctl(handshake->all->epoll, EPOLL_CTL_DEL, handshake->socket, NULL);
    MHD_resume_connection(handshake->connection);
}

static void *resume_when_ready(void *data)
{
    Handshakes *all = data;
    for (bool stopped = false; !stopped;) {
        struct epoll_event events[EVENTS_AT_ONCE];
        int count = epoll_wait(all->epoll, events, EVENTS_AT_ONCE, -1);
        LOCK(all, lock);
        for (int i = 0; i < count; i++) {
            if (g_hash_table_remove(all->waiting, events[i].data.ptr))
                resume(events[i].data.ptr, NULL, NULL);
        }
        if ((stopped = all->stopped))
            g_hash_table_foreach(all->waiting, resume, NULL);
        UNLOCK(all, lock);
    }
    return NULL;
}

Handshakes *handshakes_start(void)
{
    Handshakes *all = g_new(Handshakes, 1);
    *all = (Handshakes){.epoll = epoll_create1(EPOLL_CLOEXEC),
                        .stop = eventfd(0, EFD_CLOEXEC),
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .waiting = g_hash_table_new(NULL, NULL)};
    epoll_ctl(all->epoll, EPOLL_CTL_ADD, all->stop, &(struct epoll_event){EPOLLIN, {0}});
    all->thread = thread_start("handshakes", resume_when_ready, all);
    return all;
}

void handshakes_stop(Handshakes *handshakes)
{
    LOCK(handshakes, lock);
    handshakes->stopped = true;
    UNLOCK(handshakes, lock);
    eventfd_write(handshakes->stop, 1);
    pthread_join(handshakes->thread, NULL);
}

void handshakes_free(Handshakes *handshakes) NO_LOCK_ANALYSIS
{
    close(handshakes->epoll);
    close(handshakes->stop);
    g_hash_table_unref(handshakes->waiting);
    g_free(handshakes);
}

Handshake *handshake_watch(Handshakes *handshakes, struct MHD_Connection *connection, int socket)
{
    gnutls_session_t session =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_GNUTLS_SESSION)->tls_session;
    Handshake *handshake = g_new(Handshake, 1);
    *handshake = (Handshake){handshakes, connection, session, socket, false};
    gnutls_transport_set_ptr2(session, handshake, GINT_TO_POINTER(socket));
    gnutls_transport_set_pull_function(session, pull);
    return handshake;
}
