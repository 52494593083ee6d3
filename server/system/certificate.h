/* The certificate that this process serves TLS with, which can be replaced while it runs. libmicrohttpd's
 * callback takes no argument of ours, so there is just the one. */
#pragma once

#include <glib.h>
#include <microhttpd.h>
#include <stdbool.h>

/* Reads the PEM files, if there are any, and uses them from now on if they are new. On an error the earlier
 * ones stay. For one thread. */
bool certificate_load(const char *chain_path, const char *key_path, GError **error);
/* Once no daemon uses them. */
void certificates_forget(void);

/* For MHD_OPTION_ARRAY; empty until a certificate is loaded. */
const struct MHD_OptionItem *certificate_daemon_options(void);
