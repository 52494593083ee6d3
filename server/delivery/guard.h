/* Keeps webhooks away from addresses that only the server can reach: loopback, link-local and cloud metadata.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <sys/socket.h>

typedef struct Guard Guard;

/* `allowed` lists the ranges (CIDR) that are let through all the same, and may be NULL. */
Guard *guard_new(const char *const *allowed, GError **error);
void guard_free(Guard *guard);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Guard, guard_free)

bool guard_allows_address(const Guard *guard, const char *address);
bool guard_allows_socket(const Guard *guard, const struct sockaddr *address, size_t length);

/* What is wrong with a webhook's URL, or NULL. Names are not resolved here: they are judged when connecting.
 */
char *guard_url_fault(const Guard *guard, const char *url);
