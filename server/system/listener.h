#pragma once

#include <gio/gio.h>

/* A socket that listens on HOST:PORT, HOST or :PORT. */
GSocket *listener_open(const char *address, guint16 default_port, GError **error);
