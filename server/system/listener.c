#include "listener.h"

#include <sys/socket.h>

static GSocketAddress *resolve(const char *address, guint16 default_port, GError **error)
{
    g_autofree char *whole = g_strconcat(*address == ':' ? "0.0.0.0" : "", address, NULL);
    g_autoptr(GSocketConnectable) parsed = g_network_address_parse(whole, default_port, error);
    if (!parsed)
        return NULL;
    g_autoptr(GSocketAddressEnumerator) addresses = g_socket_connectable_enumerate(parsed);
    return g_socket_address_enumerator_next(addresses, NULL, error);
}

GSocket *listener_open(const char *address, guint16 default_port, GError **error)
{
    g_autoptr(GSocketAddress) wanted = resolve(address, default_port, error);
    g_autoptr(GSocket) socket = wanted ? g_socket_new(g_socket_address_get_family(wanted),
                                                      G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, error)
                                       : NULL;
    if (socket)
        g_socket_set_listen_backlog(socket, SOMAXCONN);
    if (socket && g_socket_bind(socket, wanted, TRUE, error) && g_socket_listen(socket, error))
        return g_steal_pointer(&socket);
    g_prefix_error(error, "cannot listen on %s: ", address);
    return NULL;
}
