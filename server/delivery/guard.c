#include "guard.h"

#include "list.h"

#include <curl/curl.h>
#include <gio/gio.h>

struct Guard {
    GPtrArray *refused;
    GPtrArray *allowed;
    GPtrArray *carrying_ipv4;
};

static const char *const REFUSED[] = {
    "0.0.0.0/8",
    "127.0.0.0/8",
    "169.254.0.0/16",
    "224.0.0.0/3",
    "::/96",
    "fe80::/10",
    "ff00::/8",
    "100.100.100.200", /* the metadata services that are not link-local: Alibaba, */
    "168.63.129.16",   /* Azure, */
    "192.0.0.192",     /* Oracle, */
    "fd00:ec2::/32",   /* AWS */
    "fd20:ce::254",    /* and Google */
    NULL,
};
/* IPv6 ranges whose last four bytes are the IPv4 address that is really reached. */
static const char *const CARRYING_IPV4[] = {"::ffff:0:0/96", "64:ff9b::/96", NULL};

static bool parse_ranges(GPtrArray **ranges, const char *const *texts, GError **error)
{
    *ranges = g_ptr_array_new_with_free_func(g_object_unref);
    for (; texts && *texts; texts++) {
        GInetAddressMask *range = g_inet_address_mask_new_from_string(*texts, error);
        if (!range) {
            g_prefix_error(error, "\"%s\" is not a range such as 127.0.0.0/8: ", *texts);
            return false;
        }
        g_ptr_array_add(*ranges, range);
    }
    return true;
}

Guard *guard_new(const char *const *allowed, GError **error)
{
    g_autoptr(Guard) guard = g_new0(Guard, 1);
    parse_ranges(&guard->refused, REFUSED, NULL);
    parse_ranges(&guard->carrying_ipv4, CARRYING_IPV4, NULL);
    return parse_ranges(&guard->allowed, allowed, error) ? g_steal_pointer(&guard) : NULL;
}

void guard_free(Guard *guard)
{
    g_ptr_array_unref(guard->refused);
    g_ptr_array_unref(guard->allowed);
    g_ptr_array_unref(guard->carrying_ipv4);
    g_free(guard);
}

static bool is_within(const GPtrArray *ranges, GInetAddress *address)
{
    FOR_EACH_POINTER (GInetAddressMask, range, ranges)
        if (g_inet_address_mask_matches(range, address))
            return true;
    return false;
}

static bool allows(const Guard *guard, GInetAddress *address)
{
    if (!is_within(guard->carrying_ipv4, address))
        return !is_within(guard->refused, address) || is_within(guard->allowed, address);
    g_autoptr(GInetAddress) carried =
        g_inet_address_new_from_bytes(g_inet_address_to_bytes(address) + 12, G_SOCKET_FAMILY_IPV4);
    return allows(guard, carried);
}

bool guard_allows_address(const Guard *guard, const char *address)
{
    g_autoptr(GInetAddress) parsed = g_inet_address_new_from_string(address);
    return parsed && allows(guard, parsed);
}

bool guard_allows_socket(const Guard *guard, const struct sockaddr *address, size_t length)
{
    g_autoptr(GSocketAddress) parsed = g_socket_address_new_from_native((void *)address, length);
    return parsed && (address->sa_family == AF_INET || address->sa_family == AF_INET6) &&
           allows(guard, g_inet_socket_address_get_address(G_INET_SOCKET_ADDRESS(parsed)));
}

static bool allows_host(const Guard *guard, const char *host)
{
    g_autofree char *name = g_strstrip(g_strdelimit(g_ascii_strdown(host, -1), "[]", ' '));
    if (g_hostname_is_ip_address(name))
        return guard_allows_address(guard, name);
    if (g_str_equal(name, "localhost") || g_str_has_suffix(name, ".localhost"))
        return guard_allows_address(guard, "127.0.0.1") || guard_allows_address(guard, "::1");
    return !g_str_equal(name, "metadata.google.internal") || guard_allows_address(guard, "169.254.169.254");
}

char *guard_url_fault(const Guard *guard, const char *url)
{
    /* The parser that will make the request, so that both see the same host in http://0x7f.1/. */
    CURLU *parsed = curl_url();
    char *scheme = NULL;
    char *host = NULL;
    char *user = NULL;
    char *fault = NULL;
    if (curl_url_set(parsed, CURLUPART_URL, url, 0) || curl_url_get(parsed, CURLUPART_SCHEME, &scheme, 0) ||
        !(g_str_equal(scheme, "http") || g_str_equal(scheme, "https")) ||
        curl_url_get(parsed, CURLUPART_HOST, &host, 0))
        fault = g_strdup("url must be an http or https URL, such as https://agent.example.com/policy");
    else if (curl_url_get(parsed, CURLUPART_USER, &user, 0) == CURLUE_OK)
        fault = g_strdup("url must not hold a user name or password, which viewers and events would show; "
                         "have the receiver check "
                         "the signature");
    else if (!allows_host(guard, host))
        fault = g_strdup_printf(
            "url points at %s, a loopback, link-local or metadata address; start the server with "
            "--webhook-allow CIDR to allow it",
            host);
    curl_free(scheme);
    curl_free(host);
    curl_free(user);
    curl_url_cleanup(parsed);
    return fault;
}
